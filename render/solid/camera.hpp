#pragma once

#include <glm/gtc/quaternion.hpp>

#include "datasets/tracking.hpp"
#include "engine/scene.hpp"

namespace understudy {

struct Camera {
  /// Following the play from the near stand, or from behind team 0 if the ground is shown upright.
  static Camera broadcast(const Tracking& match, const Scene& ground, double time);
  static Camera overhead(const Scene& ground, double aspect);
  /// Tracking has no gaze, so he is taken to watch the ball. Nothing while he is off the field.
  static std::optional<Camera> eyes_of(const Tracking& match, std::size_t player, double time);

  /// Of something that looks along -z with y up, as OpenGL's and glTF's cameras do.
  glm::dquat turn() const { return glm::quatLookAt(glm::normalize(target - eye), up); }

  Vec3 eye{};
  Vec3 target{};
  double view_angle = 0.9;  ///< From the top of the picture to the bottom, in radians.
  double nearest = 1;       ///< Nothing nearer is drawn.
  Vec3 up{0, 0, 1};
};

inline constexpr double furthest_seen = 900;

/// Where the play is around this time: the ball, or without it the middle of the first team. It moves
/// smoothly.
Vec2 focus_of(const Tracking& match, double time, double over_seconds = 1.5);

}  // namespace understudy
