#pragma once

#include "animation/skeleton.hpp"

// What a gait is asked, and what it answers.
namespace understudy::animation {

/// His root at 12 moments, five frames apart, from a second ago.
struct Window {
  static constexpr int size = 12;
  static constexpr int present = 6;
  static constexpr int spacing = 5;

  /// `root_at` takes a count of frames from now.
  static Window of(const auto& root_at) {
    Window window;
    const Root now = root_at(0);
    for (int index = 0; index < size; ++index) {
      const Root root = root_at((index - present) * spacing);
      window.roots[index] = {now.to_own(Vec3(root.place, 0)), wrapped(root.angle - now.angle)};
    }
    return window;
  }

  Vec2 velocity(int index = present) const {
    const int from = std::max(index - 1, 0);
    const int to = std::min(index + 1, size - 1);
    return (roots[to].place - roots[from].place) * (frame_rate / (spacing * (to - from)));
  }

  std::array<Root, size> roots;  ///< In the frame of the present one.
};

/// One moment of a gait, in the root's frame. The phase runs from 0, as the left foot sets off, to 1.
struct Stride {
  Joints joints{};
  std::array<double, 2> contact{};  ///< Above a half, the foot is planted.
  double cadence = 0;               ///< Cycles in a second.
};

/// Half a second either side of a right-footed kick towards +x, in the frame of a root under his hips.
struct Kick {
  static constexpr int strike = 15;
  std::array<Joints, 2 * strike + 1> frames{};
};

// Motion by formula, for when there is no trained network.

Stride procedural_stride(const Window& window, double phase);
Kick procedural_kick();

}  // namespace understudy::animation
