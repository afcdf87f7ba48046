#include "learner/perceive/features.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <compare>
#include <numeric>

namespace understudy::learner {
namespace {

constexpr std::array<float, 3> zeros{};
constexpr std::array axis_names{".x", ".y", ".z"};

float or_zero(float value) {
  return std::isnan(value) ? 0 : value;
}

float from_origin(ValueView position, ValueView origin, std::size_t axis) {
  return position[axis] - (axis < origin.size() ? origin[axis] : 0);
}

float length_from(ValueView position, ValueView origin) {
  float sum = 0;
  for (std::size_t axis = 0; axis < position.size(); ++axis) {
    sum += from_origin(position, origin, axis) * from_origin(position, origin, axis);
  }
  return std::sqrt(sum);
}

/// Calls `emit(value, name)` for each feature of one sensor. `name` is lazy, since only the schema's first
/// pass asks.
template <class Emit>
void describe(const Sensor& sensor, ValueView values, ValueView origin, bool has_origin, bool with_bearing,
              const Emit& emit) {
  const auto named = [](const char* suffix) { return [=] { return std::string(suffix); }; };
  if (sensor.optional) emit(std::isnan(values[0]) ? 0 : 1, named(" is present"));
  if (sensor.kind == Kind::category && sensor.categories.size() <= Features::most_category_flags) {
    for (std::size_t index = 0; index < sensor.categories.size(); ++index) {
      emit(values[0] == static_cast<float>(index) ? 1 : 0, [&] { return " is " + sensor.categories[index]; });
    }
  } else if (sensor.kind == Kind::array) {
    for (std::size_t part = 0; part < values.size(); ++part) {
      emit(values[part], [=] { return "[" + std::to_string(part) + "]"; });
    }
  } else if (sensor.turn() != 0) {
    const Vec direction = Spot{0, 0, sensor.turn()}.in(values);
    emit(direction.x, named(" cosine"));
    emit(direction.y, named(" sine"));
  } else if (sensor.kind != Kind::vector) {
    emit(values[0], named(""));
  } else {
    for (std::size_t axis = 0; axis < values.size(); ++axis) emit(values[axis], named(axis_names[axis]));
    if (values.data() == origin.data()) return;
    const float length = length_from(values, sensor.anchor ? origin : zeros);
    emit(length, named(sensor.anchor ? " distance" : " length"));
    for (std::size_t axis = 0; sensor.anchor && axis < values.size(); ++axis) {
      const float offset = from_origin(values, origin, axis);
      if (has_origin) emit(offset, [=] { return std::string(" offset") + axis_names[axis]; });
      if (with_bearing)
        emit(length == 0 ? 0 : offset / length, [=] { return std::string(" bearing") + axis_names[axis]; });
    }
  }
}

}  // namespace

Features::Features(Schema schema)
    : schema_(std::move(schema)), origin_(schema_.sensor(schema_.spec().origin)) {
  const Values blank(schema_.fixed_size());
  entity_sizes_.resize(blank.size());
  for (std::uint32_t index = 0; index < schema_.sensors().size(); ++index) {
    const Sensor& sensor = schema_.sensors()[index];
    const auto add = [&](const Sensor& part, ValueView values, const std::string& prefix) {
      describe(part, values, origin(blank), origin_ != nullptr, &part == &sensor,
               [&](float, const auto& name) { descriptions_.push_back({prefix + name(), {index}}); });
    };
    add(sensor, sensor.in(blank), sensor.name + (sensor.kind == Kind::entities ? " count" : ""));
    if (sensor.kind != Kind::entities) continue;
    const Values entity(sensor.row_size());
    for (const Sensor& field : sensor.fields) {
      describe(field, field.in(entity), zeros, origin_ != nullptr, false,
               [&](float, const auto&) { ++entity_sizes_[sensor.offset]; });
    }
    for (std::uint32_t place = 1; place <= sensor.nearest; ++place) {
      for (const Sensor& field : sensor.fields) {
        add(field, field.in(entity), sensor.name + " #" + std::to_string(place) + " " + field.name);
      }
    }
  }
}

ValueView Features::origin(ValueView situation) const {
  return origin_ != nullptr ? origin_->in(situation) : zeros;
}

void Features::extract(ValueView situation, Values& features, std::vector<std::uint32_t>& order,
                       float blank) const {
  features.resize(size());
  float* next = features.data();
  const ValueView own_place = origin(situation);
  for (const Sensor& sensor : schema_.sensors()) {
    describe(sensor, sensor.in(situation), own_place, origin_ != nullptr, true,
             [&](float value, const auto&) { *next++ = std::isnan(value) ? blank : value; });
    if (sensor.kind != Kind::entities || sensor.nearest == 0) continue;
    rank(sensor, situation, order);
    const EntityRows rows = schema_.rows(sensor, situation);
    const std::size_t present = std::min<std::size_t>(sensor.nearest, order.size());
    for (std::size_t place = 0; place < present; ++place)
      next = write_entity(sensor, rows[order[place]], own_place, blank, next);
    if (present < sensor.nearest)
      next = std::fill_n(next, (sensor.nearest - present) * entity_size(sensor), blank);
  }
}

float* Features::write_entity(const Sensor& list, ValueView entity, ValueView origin, float blank,
                              float* features) const {
  for (const Sensor& field : list.fields) {
    describe(field, field.in(entity), origin, origin_ != nullptr, false,
             [&](float value, const auto&) { *features++ = std::isnan(value) ? blank : value; });
  }
  return features;
}

void Features::append_entity(const Sensor& list, ValueView entity, ValueView situation,
                             Values& features) const {
  const std::size_t start = features.size();
  features.resize(start + entity_size(list));
  write_entity(list, entity, origin(situation), 0, &features[start]);
}

void Features::rank(const Sensor& list, ValueView situation, std::vector<std::uint32_t>& order) const {
  const EntityRows rows = schema_.rows(list, situation);
  const Sensor* place = place_field(list);
  const ValueView from = place != nullptr && place->anchor ? origin(situation) : zeros;
  const auto measure = [&](std::uint32_t row) {
    return place == nullptr ? 0 : or_zero(length_from(place->in(rows[row]), from));
  };
  order.resize(rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::array<float, 64> measured;
  for (std::uint32_t row = 0; row < std::min(order.size(), measured.size()); ++row)
    measured[row] = measure(row);
  const auto reach = [&](std::uint32_t row) { return row < measured.size() ? measured[row] : measure(row); };
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
    if (const float gap = reach(a) - reach(b); gap != 0 && !std::isnan(gap)) return gap < 0;
    return std::ranges::lexicographical_compare(rows[a], rows[b], {}, or_zero, or_zero);
  });
}

}  // namespace understudy::learner
