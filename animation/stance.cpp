#include "animation/stance.hpp"

namespace understudy::animation {

Joints joints_in(const Stance& stance) {
  const auto leaning = [](double angle) { return glm::angleAxis(angle, Vec3(0, 1, 0)); };
  // His hips go back as his chest goes forward, and he keeps his eyes up.
  Pose pose{rest_joints()[hips] - Vec3(0.2 * stance.lean, 0, stance.drop)};
  pose.turns.fill(leaning(0));
  pose.turns[0] = pose.turns[1] = leaning(stance.lean);
  pose.turns[head_bone] = leaning(0.35 * stance.lean);
  Joints joints = pose.joints();
  for (const std::size_t side : {0, 1}) {
    const double outward = side == 0 ? 1 : -1;
    place_foot(joints, side,
               rest_joints()[on(side, toe)] + Vec3(0.1 * outward - 0.12, 0.3 * stance.drop * outward, 0));
    const bool down = stance.hand_down && side == 1;
    joints[on(side, elbow)] =
        joints[on(side, shoulder)] + 0.29 * glm::normalize(Vec3(down ? 0.05 : -0.2, 0.15 * outward, -1));
    joints[on(side, wrist)] =
        joints[on(side, elbow)] + 0.26 * glm::normalize(Vec3(down ? 0.1 : 1.4, -0.1 * outward, -1));
  }
  return joints;
}

}  // namespace understudy::animation
