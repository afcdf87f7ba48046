#pragma once

#include "engine/artist.hpp"

namespace understudy {

/// A soccer pitch of any size, whose centre spot is the origin. Team 0 defends the end at -x.
struct SoccerPitch {
  Vec2 size{};
  Vec3 goal{};  ///< Depth, width and height.
  double line_width = 0;
  int stripes = 0;
  double centre_radius = 0;
  double corner_radius = 0;
  double penalty_distance = 0;
  /// The lines before a goal, measured from the middle of its mouth, with +x into the pitch.
  std::vector<std::vector<Vec2>> areas;

  /// Three sides of a box that stands on the goal line.
  static std::vector<Vec2> area_of(double depth, double width) {
    return {{0, -width / 2}, {depth, -width / 2}, {depth, width / 2}, {0, width / 2}};
  }

  void draw(const Palette& palette, Scene& scene) const;
  /// With their nets.
  std::vector<Prop> goals() const;
};

}  // namespace understudy
