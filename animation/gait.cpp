// Motion by formula.
#include <algorithm>
#include <numbers>

#include "animation/stride.hpp"

namespace understudy::animation {
namespace {

constexpr double pi = std::numbers::pi;

/// Straight down at 0, and straight ahead at a quarter turn.
Vec3 swung(double angle) {
  return {std::sin(angle), 0, -std::cos(angle)};
}

Joints trunk(double drop, double lean) {
  Pose pose{rest_joints()[hips] - Vec3(0, 0, drop)};
  pose.turns.fill(Rotation(1, 0, 0, 0));
  pose.turns[1] = pose.turns[head_bone] = glm::angleAxis(lean, Vec3(0, 1, 0));
  return pose.joints();
}

void swing_arm(Joints& joints, std::size_t side, double angle, double bend, double spread) {
  const Vec3 outward(0, side == 0 ? spread : -spread, 0);
  joints[on(side, elbow)] = joints[on(side, shoulder)] + 0.29 * glm::normalize(swung(angle) + outward);
  joints[on(side, wrist)] = joints[on(side, elbow)] + 0.26 * swung(angle + bend);
}

}  // namespace

Stride procedural_stride(const Window& window, double phase) {
  const Vec2 velocity = window.velocity();
  const double speed = glm::length(velocity);
  const double moving = glm::smoothstep(0.1, 0.4, speed);
  const double running = glm::smoothstep(1.8, 3.2, speed);
  const double cadence = 0.8 + 0.16 * std::min(speed, 9.0);
  const double longest_stance = 0.8;
  const double stance = std::min(0.6 - 0.22 * running, longest_stance * cadence / std::max(speed, 1e-6));
  const Vec2 reach = velocity * (stance / cadence / 2);
  const double bob =
      std::cos(4 * pi * (phase + stance / 2)) * (0.025 * running - 0.012 * moving * (1 - running));
  Stride stride{
      trunk(0.015 + 0.025 * moving + 0.03 * running + bob, 0.03 * std::min(speed, 8.0)), {}, cadence};
  for (const std::size_t side : {0, 1}) {
    const double own = glm::fract(phase + 0.5 * side);
    const double swing = std::min(own / (1 - stance), 1.0);
    const double ahead = swing < 1 ? -std::cos(pi * swing) : 1 - 2 * (own - 1 + stance) / stance;
    const double lift =
        moving * (0.07 + 0.07 * running * std::min(speed, 7.0)) * std::sin(pi * std::pow(swing, 0.7));
    Joints& joints = stride.joints;
    joints[on(side, toe)].z -= 1.2 * lift * (1 - swing);  // The toes hang.
    place_foot(joints, side, rest_joints()[on(side, toe)] + Vec3(reach * (ahead - 0.25), lift));
    swing_arm(joints, side, std::cos(2 * pi * own) * std::min(0.2 * speed, 0.8) - 0.2 * running,
              0.25 + 1.25 * running, 0.15);
    stride.contact[side] = swing == 1 || moving < 0.3 ? 1 : 0;
  }
  return stride;
}

Kick procedural_kick() {
  Kick kick;
  for (int frame = 0; Joints& joints : kick.frames) {
    const double since = (frame++ - Kick::strike) / frame_rate;
    const double through = std::tanh(since / 0.09) * std::exp(-since * since / 0.1);
    joints = trunk(0.06, -0.1 * through);
    place_foot(joints, 0, rest_joints()[toe] + Vec3(0.1, 0.05, 0));
    place_foot(joints, 1, {0.25 + 0.75 * through, -0.08, 0.08 + 0.6 * through * through});
    swing_arm(joints, 0, 0.6 * through, 0.6, 1.2);
    swing_arm(joints, 1, -0.7 * through, 0.6, 0.5);
  }
  return kick;
}

}  // namespace understudy::animation
