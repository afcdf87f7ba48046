#pragma once

#include "learner/perceive/spots.hpp"

namespace understudy::learner {

/// A feature's name, and the sensors that it is made from. The first is the one that it says most about.
struct Description {
  std::string name;
  std::vector<std::uint32_t> sensors;

  friend void fields(auto& io, Description& d) { io(d.name, d.sensors); }
};

/// One number about how things stand to each other. It is `absent` if one of them is.
struct Relation {
  /// Most are of the way from `from` to `to`.
  enum class Measure : std::uint8_t {
    difference,  ///< Of two numbers.
    lookup,      ///< Of a category, in `table`.
    distance,
    along,  ///< The way's part along `heading`, which is the x axis by default.
    across,
    facing,      ///< The cosine of the way's angle from `heading`.
    turn,        ///< Its sine.
    crossing_x,  ///< The gap in y when `to`, moving along `heading`, draws level in x.
    crossing_y,
    nearest,        ///< From `to` to the nearest of `list`.
    lead,           ///< By how much `from` is nearer to `to` than that.
    path_lead,      ///< The same, to the path that `to` takes along `heading`.
    nearest_ahead,  ///< Of those of `list` that are in front of `from`.
    clearance,      ///< Of the way from `list`.
    widest,         ///< The greatest clearance from `list` of the ways to the entities of `other_list`.
  };

  Measure measure = Measure::distance;
  Spot from, to, heading;
  float amount = 0;  ///< `to` is first moved on by this times `heading`, to where it will be.
  std::uint32_t list = 0;
  std::uint32_t other_list = 0;
  Values table;

  float in(Surroundings& around) const;
  bool sound(const Schema& schema) const;

  friend void fields(auto& io, Relation& r) {
    io(r.measure, r.from, r.to, r.heading, r.amount, r.list, r.other_list, r.table);
  }
};

}  // namespace understudy::learner
