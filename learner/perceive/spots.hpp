#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/schema.hpp"
#include "learner/processor.hpp"

// The plane geometry that a schema implies: which of its values are places, vectors and headings.
namespace understudy::learner {

struct Vec {
  float x = 0;
  float y = 0;

  Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  Vec operator*(float scale) const { return {x * scale, y * scale}; }
  float dot(Vec other) const { return x * other.x + y * other.y; }
  float length() const { return std::sqrt(dot(*this)); }
  /// Zero has none, and stays zero.
  Vec direction() const { return *this * (1 / either(length() < 1e-20F, 1e-20F, length())); }
  /// Its parts along a direction and to the left of it.
  Vec seen_along(Vec way) const { return {dot(way), way.x * y - way.y * x}; }
  /// The inverse of `seen_along`.
  Vec turned_to(Vec way) const { return seen_along({way.x, -way.y}); }
};

/// Two of a situation's or an action's values, read as a point. By default it is zero.
struct Spot {
  std::int32_t x = -1;
  std::int32_t y = -1;
  float turn = 0;  ///< If not 0, `x` is an angle with this full turn, and the point is its direction.

  Vec in(ValueView values) const {
    return x < 0 ? Vec{} : turn == 0 ? Vec{values[x], values[y]} : direction_of(values[x]);
  }
  Vec direction_of(float angle) const;
  explicit operator bool() const { return x >= 0; }
  bool operator==(const Spot&) const = default;
  bool within(std::size_t size) const { return x < 0 || (y >= 0 && std::cmp_less(std::max(x, y), size)); }

  friend void fields(auto& io, Spot& s) { io(s.x, s.y, s.turn); }
};

struct NamedSpot {
  Spot spot;
  std::string name;
  std::uint32_t channel = 0;  ///< The sensor or actuator that it begins in.
};

/// A schema's spots. In 3D they lie in the plane of x and `second_axis`.
struct Spots {
  /// Positions, with the agent's own first: zero if the schema has no origin. Two numbers whose names differ
  /// as "ball_x" and "ball_y" do are both a place and a vector.
  std::vector<NamedSpot> places;
  std::vector<NamedSpot> vectors;
  std::vector<NamedSpot> aims;       ///< In the action.
  std::vector<std::uint32_t> lists;  ///< Sensors whose entities have a place.

  static Spots of(const Schema& schema, std::uint32_t second_axis);
};

/// Where the entities of a list are.
class Crowd {
 public:
  std::size_t size() const { return size_; }
  Vec operator[](std::size_t entity) const { return Vec{x_[entity * step_], y_[entity * step_]} + base_; }

 private:
  friend class Surroundings;

  const float *x_, *y_;
  std::size_t size_, step_;
  Vec base_;
};

/// One situation's crowds. A list's rows are looked up once, however many relations ask for them.
class Surroundings {
 public:
  Surroundings(const Schema& schema, std::uint32_t second_axis, ValueView situation)
      : schema_(schema), second_axis_(second_axis), situation_(situation) {}

  ValueView situation() const { return situation_; }
  /// Places that are no anchors are measured from `origin`.
  Crowd crowd(std::uint32_t list, Vec origin) {
    Known& known = known_[list % known_.size()];
    if (known.list != list) look_up(list, known);
    Crowd crowd = known.crowd;
    crowd.base_ = known.anchored ? Vec{} : origin;
    return crowd;
  }

 private:
  struct Known {
    std::uint32_t list = ~0U;
    bool anchored;
    Crowd crowd;
  };

  void look_up(std::uint32_t list, Known& known) const;

  const Schema& schema_;
  std::uint32_t second_axis_;
  ValueView situation_;
  std::array<Known, 4> known_;
};

/// The field that says where an entity is: its anchor, or failing that its first vector.
const Sensor* place_field(const Sensor& list);

}  // namespace understudy::learner
