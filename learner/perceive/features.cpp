#include "learner/perceive/features.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace understudy::learner {
namespace {

constexpr std::array<float, 3> zeros{};
constexpr std::array axis_names{".x", ".y", ".z"};

float or_zero(float value) {
  return std::isnan(value) ? 0 : value;
}

void fill_blanks(std::span<float> features, float blank) {
  for (float& value : features) value = std::isnan(value) ? blank : value;
}

using Place = std::array<float, 3>;

Place padded(ValueView origin) {
  return {origin[0], origin[1], origin.size() > 2 ? origin[2] : 0};
}

/// It is NaN if a part is.
float length_from(const auto& position, const Place& origin) {
  float sum = 0;
  for (std::size_t axis = 0; axis < position.size(); ++axis)
    sum += (position[axis] - origin[axis]) * (position[axis] - origin[axis]);
  return std::sqrt(sum);
}

/// Calls `emit(value, name)` for each feature of one sensor. `name` is lazy, since only the schema's first
/// pass asks.
template <class Emit>
inline void describe(const Sensor& sensor, ValueView values, ValueView origin, bool has_origin,
                     bool with_bearing, const Emit& emit) {
  const auto named = [](const char* suffix) { return [=] { return std::string(suffix); }; };
  if (sensor.optional) emit(std::isnan(values[0]) ? 0 : 1, named(" is present"));
  const auto describe_vector = [&](const auto vector) {
    for (std::size_t axis = 0; axis < vector.size(); ++axis) emit(vector[axis], named(axis_names[axis]));
    if (values.data() == origin.data()) return;
    const Place from = sensor.anchor ? padded(origin) : zeros;
    const float length = length_from(vector, from);
    emit(length, named(sensor.anchor ? " distance" : " length"));
    for (std::size_t axis = 0; sensor.anchor && axis < vector.size(); ++axis) {
      const float offset = vector[axis] - from[axis];
      if (has_origin) emit(offset, [=] { return std::string(" offset") + axis_names[axis]; });
      if (with_bearing)
        emit(length == 0 ? 0 : offset / length, [=] { return std::string(" bearing") + axis_names[axis]; });
    }
  };
  if (sensor.kind == Kind::vector) {
    values.size() == 2 ? describe_vector(std::array{values[0], values[1]}) : describe_vector(padded(values));
  } else if (sensor.kind == Kind::category && sensor.categories.size() <= Features::most_category_flags) {
    for (std::size_t index = 0; index < sensor.categories.size(); ++index) {
      emit(values[0] == static_cast<float>(index) ? 1 : 0, [&] { return " is " + sensor.categories[index]; });
    }
  } else if (sensor.kind == Kind::array) {
    for (std::size_t part = 0; part < values.size(); ++part) {
      emit(values[part], [=] { return "[" + std::to_string(part) + "]"; });
    }
  } else if (sensor.turn() != 0) {
    const Vec direction = Spot{0, 0, sensor.turn()}.direction_of(values[0]);
    emit(direction.x, named(" cosine"));
    emit(direction.y, named(" sine"));
  } else {
    emit(values[0], named(""));
  }
}

}  // namespace

[[gnu::cold]] Features::Features(Schema schema)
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

float Features::distance_to(ValueView point, ValueView situation) const {
  return length_from(point, padded(origin(situation)));
}

void Features::extract(ValueView situation, Values& features, std::vector<std::uint32_t>& order,
                       float blank) const {
  features.resize(size());
  float* next = features.data();
  const ValueView own_place = origin(situation);
  for (const Sensor& sensor : schema_.sensors()) {
    describe(sensor, sensor.in(situation), own_place, origin_ != nullptr, true,
             [&](float value, const auto&) { *next++ = value; });
    if (sensor.kind != Kind::entities || sensor.nearest == 0) continue;
    rank(sensor, situation, order);
    const EntityRows rows = schema_.rows(sensor, situation);
    const std::size_t present = std::min<std::size_t>(sensor.nearest, order.size());
    for (std::size_t place = 0; place < present; ++place)
      next = write_entity(sensor, rows[order[place]], own_place, next);
    if (present < sensor.nearest)
      next = std::fill_n(next, (sensor.nearest - present) * entity_size(sensor), absent);
  }
  if (!std::isnan(blank)) fill_blanks(features, blank);
}

float* Features::write_entity(const Sensor& list, ValueView entity, ValueView origin, float* features) const {
  for (const Sensor& field : list.fields) {
    describe(field, field.in(entity), origin, origin_ != nullptr, false,
             [&](float value, const auto&) { *features++ = value; });
  }
  return features;
}

void Features::append_entity(const Sensor& list, ValueView entity, ValueView situation,
                             Values& features) const {
  const std::size_t start = features.size();
  features.resize(start + entity_size(list));
  write_entity(list, entity, origin(situation), &features[start]);
  fill_blanks(std::span(features).subspan(start), 0);
}

void Features::rank(const Sensor& list, ValueView situation, std::vector<std::uint32_t>& order) const {
  const EntityRows rows = schema_.rows(list, situation);
  const Sensor* place = place_field(list);
  const Place from = place != nullptr && place->anchor ? padded(origin(situation)) : zeros;
  const auto measure = [&](std::uint32_t row) {
    return place == nullptr ? 0 : or_zero(length_from(place->in(rows[row]), from));
  };
  order.resize(rows.size());
  std::array<float, 64> measured;
  for (std::uint32_t row = 0; row < std::min(order.size(), measured.size()); ++row)
    measured[row] = measure(row);
  // A few are ranked by counting, which has no branches to mispredict. Ties leave a gap, and need the sort.
  if (order.size() <= 16) {
    unsigned taken = 0;
    for (std::uint32_t row = 0; row < order.size(); ++row) {
      unsigned nearer = 0;
      for (std::size_t other = 0; other < order.size(); ++other)
        nearer += measured[other] < measured[row] ? 1 : 0;
      order[nearer] = row;
      taken |= 1U << nearer;
    }
    if (taken + 1 == 1U << order.size()) return;
  }
  std::iota(order.begin(), order.end(), 0);
  const auto reach = [&](std::uint32_t row) { return row < measured.size() ? measured[row] : measure(row); };
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) {
    if (const float gap = reach(a) - reach(b); gap != 0 && !std::isnan(gap)) return gap < 0;
    return std::ranges::lexicographical_compare(rows[a], rows[b], {}, or_zero, or_zero);
  });
}

}  // namespace understudy::learner
