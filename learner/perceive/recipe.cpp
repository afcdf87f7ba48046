#include "learner/perceive/recipe.hpp"

#include "learner/perceive/spots.hpp"

namespace understudy::learner {

[[gnu::cold]] std::vector<std::string> Recipe::add(const Sensor& sensor, bool is_origin) {
  constexpr std::array axes{".x", ".y", ".z"};
  std::vector<std::string> names;
  const auto next = [&](std::uint32_t part = 0) {
    return Step{sensor.offset + part, size_ + static_cast<std::uint32_t>(names.size())};
  };
  if (sensor.optional) {
    presences_.push_back(next());
    names.emplace_back(" is present");
  }
  if (sensor.kind == Kind::vector && !is_origin) {
    vectors_.push_back({next(), sensor.size == 3, sensor.anchor});
    names.insert(names.end(), axes.begin(), axes.begin() + sensor.size);
    names.emplace_back(sensor.anchor ? " distance" : " length");
    for (std::size_t axis = 0; sensor.anchor && axis < sensor.size; ++axis) {
      if (extras_.offsets) names.push_back(std::string(" offset") + axes[axis]);
      if (extras_.bearings) names.push_back(std::string(" bearing") + axes[axis]);
    }
  } else if (sensor.kind == Kind::category && sensor.categories.size() <= most_category_flags) {
    categories_.push_back({next(), static_cast<float>(sensor.categories.size())});
    for (const std::string& category : sensor.categories) names.push_back(" is " + category);
  } else if (sensor.turn() != 0) {
    angles_.push_back({next(), sensor.turn()});
    names.insert(names.end(), {" cosine", " sine"});
  } else {
    for (std::uint32_t part = 0; part < sensor.size; ++part) {
      copies_.push_back(next(part));
      names.push_back(is_origin                    ? axes[part]
                      : sensor.kind == Kind::array ? "[" + std::to_string(part) + "]"
                                                   : "");
    }
  }
  skip(static_cast<std::uint32_t>(names.size()));
  return names;
}

template <std::size_t parts>
inline void Recipe::measure(const Vector& vector, const float* values, const Place& origin,
                            float* features) const {
  std::array<float, parts> own;
  std::copy_n(values + vector.from, parts, own.begin());
  float* next = features + vector.to;
  for (const float part : own) *next++ = part;
  if (!vector.anchor) {
    *next = length_from<parts>(own.data(), {});
    return;
  }
  const float length = *next++ = length_from<parts>(own.data(), origin);
  for (std::size_t axis = 0; axis < parts; ++axis) {
    const float offset = own[axis] - origin[axis];
    if (extras_.offsets) *next++ = offset;
    if (extras_.bearings) *next++ = length == 0 ? 0 : offset / length;
  }
}

void Recipe::follow(const float* values, const Place& origin, float* __restrict features) const {
  for (const auto [from, to] : copies_) features[to] = values[from];
  for (const auto [from, to] : presences_) features[to] = std::isnan(values[from]) ? 0 : 1;
  for (const Category& category : categories_) {
    if (const float index = values[category.from]; index >= 0 && index < category.count)
      features[category.to + static_cast<std::uint32_t>(index)] = 1;
  }
  for (const Vector& vector : vectors_)
    vector.solid ? measure<3>(vector, values, origin, features)
                 : measure<2>(vector, values, origin, features);
  for (const Angle& angle : angles_) {
    const Vec direction = Spot{0, 0, angle.turn}.direction_of(values[angle.from]);
    features[angle.to] = direction.x;
    features[angle.to + 1] = direction.y;
  }
}

}  // namespace understudy::learner
