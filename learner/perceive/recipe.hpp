#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "core/schema.hpp"

namespace understudy::learner {

/// A point in 3D, or one in 2D with a z of 0.
using Place = std::array<float, 3>;

/// How the values of some sensors, or of an entity's fields, become features. The steps are sorted by kind
/// beforehand, so that following them asks nothing of the schema.
class Recipe {
 public:
  static constexpr std::size_t most_category_flags = 64;

  /// What an anchor gives beside its parts and its distance.
  struct Extras {
    bool offsets = false;
    bool bearings = false;
  };

  explicit Recipe(Extras extras = {false, false}) : extras_(extras) {}

  /// Its features follow the others. Returns the ending of each one's name.
  std::vector<std::string> add(const Sensor& sensor, bool is_origin);
  /// Leaves room for features that are made elsewhere.
  void skip(std::uint32_t count) { size_ += count; }
  std::uint32_t size() const { return size_; }

  /// The features must be 0 beforehand. What is absent stays so.
  void follow(const float* values, const Place& origin, float* features) const;

 private:
  struct Step {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
  };
  struct Category : Step {
    float count = 0;
  };
  struct Angle : Step {
    float turn = 0;
  };
  struct Vector : Step {
    bool solid = false;  ///< It has three parts.
    bool anchor = false;
  };

  template <std::size_t parts>
  void measure(const Vector& vector, const float* values, const Place& origin, float* features) const;

  Extras extras_;
  std::uint32_t size_ = 0;
  std::vector<Step> copies_, presences_;
  std::vector<Category> categories_;
  std::vector<Angle> angles_;
  std::vector<Vector> vectors_;
};

/// It is NaN if a part is.
template <std::size_t parts>
float length_from(const float* position, const Place& origin) {
  const auto square = [&](std::size_t axis) {
    return (position[axis] - origin[axis]) * (position[axis] - origin[axis]);
  };
  return std::sqrt(parts == 2 ? square(0) + square(1) : square(0) + square(1) + square(2));
}

}  // namespace understudy::learner
