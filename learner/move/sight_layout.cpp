// Which columns of a mover's rows each sensor fills, and how they are scaled.
#include "learner/move/sight.hpp"
#include "learner/score/network.hpp"

namespace understudy::learner {
namespace {

using Use = Sight::Input::Use;

/// Later ones share the last one's column.
constexpr std::uint32_t most_categories = 64;

Sight::Input input_for(const Sensor& sensor, std::uint32_t axes, bool is_place, bool is_velocity) {
  Sight::Input input{Use::number, sensor.optional, sensor.offset, sensor.size};
  if (sensor.kind == Kind::category) {
    input.use = Use::category;
    input.size = std::min(static_cast<std::uint32_t>(sensor.categories.size()), most_categories);
  } else if (sensor.turn() != 0) {
    input.use = Use::angle;
    input.size = sensor.kind == Kind::degrees ? 1 : 0;
  } else if (sensor.kind == Kind::vector && sensor.size == axes) {
    input.use = is_place        ? Use::own_place
                : sensor.anchor ? Use::anchor
                : is_velocity   ? Use::velocity
                                : Use::vector;
  }
  return input;
}

std::uint32_t width_of(const Sight::Input& input) {
  const std::uint32_t own = input.use == Use::angle      ? 2
                            : input.use == Use::anchor   ? 2 * input.size + 1
                            : input.use == Use::velocity ? 2 * input.size
                                                         : input.size;
  return own + (input.optional ? 1 : 0);
}

std::size_t padded(std::size_t width) {
  return (width / Network::block + (width == 0 || width % Network::block > 0 ? 1 : 0)) * Network::block;
}

}  // namespace

Sight::Sight(const Schema& schema, std::int32_t velocity, float stride)
    : velocity_(velocity), stride_(stride) {
  const auto [own, entity] = lay_out(schema);
  // So small that nothing is held to the widest input while the scaling is measured.
  constexpr float unscaled = 0x1p-40F;
  own_scaling_ = {Values(own), Values(own, unscaled)};
  entity_scaling_ = {Values(entity), Values(entity, unscaled)};
}

std::array<std::size_t, 2> Sight::lay_out(const Schema& schema) {
  const Sensor& moved = *schema.sensor(schema.mover()->moves);
  const Sensor* const velocity = velocity_ < 0 ? nullptr : &schema.sensors()[velocity_];
  axes_ = moved.size;
  own_ = {};
  lists_.clear();
  std::uint32_t own_width = plan_size;
  std::uint32_t entity_width = 0;
  const auto add = [&](const Sensor& sensor, std::uint32_t column, Layout& layout) {
    Input input =
        input_for(sensor, axes_, &sensor == &moved, velocity != nullptr && sensor.name == velocity->name);
    input.column = column;
    const bool is_place = &layout == &own_ ? input.use == Use::own_place : input.use == Use::anchor;
    if (is_place && layout.place < 0) layout.place = static_cast<std::int32_t>(sensor.offset);
    if (input.use == Use::velocity) layout.velocity = static_cast<std::int32_t>(sensor.offset);
    layout.inputs.push_back(input);
    return width_of(input);
  };
  for (std::uint32_t index = 0; index < schema.sensors().size(); ++index) {
    const Sensor& sensor = schema.sensors()[index];
    if (sensor.kind != Kind::entities) {
      own_width += add(sensor, own_width, own_);
      continue;
    }
    Layout list{.sensor = index};
    for (const Layout& earlier : lists_) {
      if (schema.sensors()[earlier.sensor].fields == sensor.fields) list = earlier;
    }
    for (std::size_t field = list.inputs.size(); field < sensor.fields.size(); ++field)
      entity_width += add(sensor.fields[field], entity_width, list);
    list.sensor = index;
    list.column = entity_width++;
    lists_.push_back(list);
  }
  return {padded(own_width), padded(entity_width)};
}

bool Sight::restore(const Schema& schema) {
  if (velocity_ < -1 || velocity_ >= std::ssize(schema.sensors()) || !(stride_ > 0) || std::isinf(stride_))
    return false;
  const auto [own, entity] = lay_out(schema);
  return own_scaling_.centres.size() == own && own_width() == own &&
         entity_scaling_.centres.size() == entity && entity_width() == entity;
}

void Sight::scale_to(const Matrix& rows, bool own) {
  // Lengths are in strides already, and a rare flag is no larger for being rare.
  constexpr float least_spread = 0.5F;
  Scaling& scaling = own ? own_scaling_ : entity_scaling_;
  const float unscaled = scaling.scales[0];
  Values floors(rows.columns(), least_spread);
  for (const Layout& layout : own ? std::span<const Layout>(&own_, 1) : lists_) {
    for (const Input& input : layout.inputs) {
      if (input.use == Use::number) std::fill_n(&floors[input.column], width_of(input), 0.0F);
    }
  }
  const Values spreads = spreads_of(rows);
  for (std::size_t column = 0; column < floors.size(); ++column) {
    double sum = 0;
    for (std::size_t row = 0; row < rows.rows(); ++row) sum += rows[row][column];
    scaling.centres[column] = rows.rows() == 0 ? 0 : static_cast<float>(sum / rows.rows()) / unscaled;
    // What never varied has taught nothing.
    scaling.scales[column] =
        spreads[column] > 0 ? 1 / std::max(spreads[column] / unscaled, floors[column]) : 0;
  }
}

}  // namespace understudy::learner
