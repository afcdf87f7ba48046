#include "animation/skeleton.hpp"

#include <algorithm>
#include <numbers>

namespace understudy::animation {
namespace {

constexpr Vec3 forward{1, 0, 0};
constexpr Vec3 up{0, 0, 1};

Vec3 unit(Vec3 vector, Vec3 otherwise) {
  const double length = glm::length(vector);
  return length > 1e-9 ? vector / length : otherwise;
}

Vec3 rest_span(std::size_t from, std::size_t to) {
  return rest_joints()[to] - rest_joints()[from];
}

/// Takes z to `upward`, and y as near to `leftward` as that allows.
Rotation frame_of(Vec3 upward, Vec3 leftward) {
  const Vec3 z = unit(upward, up);
  const Vec3 x = unit(glm::cross(leftward, z), forward);
  return glm::normalize(glm::quat_cast(glm::dmat3(x, glm::cross(z, x), z)));
}

Vec3 about_up(Vec3 point, double angle) {
  return {rotated(point, angle), point.z};
}

}  // namespace

const Joints& rest_joints() {
  static const Joints rest = [] {
    Joints joints{{{0, 0, 0.98},
                   {0, 0, 1.2},
                   {0, 0, 1.52},
                   {0, 0, 1.8},
                   {0, 0.2, 1.45},
                   {0, 0.2, 1.16},
                   {0, 0.2, 0.9},
                   {0, 0.095, 0.96},
                   {0, 0.095, 0.52},
                   {0, 0.095, 0.08},
                   {0.13, 0.095, toe_height}}};
    for (std::size_t joint = shoulder; joint <= toe; ++joint)
      joints[joint + to_right] = joints[joint] * Vec3(1, -1, 1);
    return joints;
  }();
  return rest;
}

Pose Pose::of(const Joints& joints) {
  Pose pose{joints[hips]};
  const auto across = [&](Joint joint) { return joints[joint] - joints[on(1, joint)]; };
  pose.turns[0] = frame_of(joints[chest] - joints[hips], across(hip));
  pose.turns[1] = frame_of(joints[neck] - joints[chest], across(shoulder));
  for (std::size_t index = 2; index < bone_count; ++index) {
    const Bone& bone = bones[index];
    const Rotation& parent = pose.turns[bone.parent];
    const Vec3 carried = parent * glm::normalize(rest_span(bone.from, bone.to));
    pose.turns[index] = Rotation(carried, unit(joints[bone.to] - joints[bone.from], carried)) * parent;
  }
  return pose;
}

Joints Pose::joints() const {
  Joints joints{root};
  for (std::size_t index = 0; index < bone_count; ++index) {
    const Bone& bone = bones[index];
    const std::size_t base = bones[bone.parent].from;
    joints[bone.from] = joints[base] + turns[bone.parent] * rest_span(base, bone.from);
    joints[bone.to] = joints[bone.from] + turns[index] * rest_span(bone.from, bone.to);
  }
  return joints;
}

Joints mirrored(const Joints& joints) {
  Joints image = joints;
  std::rotate(image.begin() + shoulder, image.begin() + on(1, shoulder), image.end());
  for (Vec3& joint : image) joint.y = -joint.y;
  return image;
}

Joints blend(const Joints& from, const Joints& to, double share) {
  Joints joints;
  for (std::size_t joint = 0; joint < joint_count; ++joint)
    joints[joint] = glm::mix(from[joint], to[joint], share);
  return joints;
}

void place_foot(Joints& joints, std::size_t side, Vec3 target) {
  const double bone = glm::length(rest_span(hip, knee));  // The shin is as long.
  const double foot = glm::length(rest_span(ankle, toe));
  const Vec3 top = joints[on(side, hip)];
  Vec3 heel = target - foot * unit(joints[on(side, toe)] - joints[on(side, ankle)], forward);
  // Where the leg is too short, he rises onto his toes.
  for (int pass = 0; pass < 4; ++pass) {
    if (pass > 0) heel = target + foot * unit(heel - target, up);
    heel = top + unit(heel - top, -up) * std::min(glm::distance(heel, top), 1.995 * bone);
  }
  const Vec3 along = unit(heel - top, -up);
  const Vec3 kneecap = joints[on(side, knee)] - (top + joints[on(side, ankle)]) / 2.0 +
                       0.05 * unit(glm::cross(along, joints[hip] - joints[on(1, hip)]), forward);
  const double half = glm::distance(heel, top) / 2;
  joints[on(side, knee)] =
      top + along * half +
      unit(kneecap - along * glm::dot(kneecap, along), forward) * std::sqrt(bone * bone - half * half);
  joints[on(side, ankle)] = heel;
  joints[on(side, toe)] = heel + foot * unit(target - heel, forward);
}

Vec3 Root::to_world(Vec3 point) const {
  return about_up(point, angle) + Vec3(place, 0);
}

Vec3 Root::to_own(Vec3 point) const {
  return about_up(point - Vec3(place, 0), -angle);
}

Joints Root::to_world(Joints joints) const {
  for (Vec3& joint : joints) joint = to_world(joint);
  return joints;
}

Joints Root::to_own(Joints joints) const {
  for (Vec3& joint : joints) joint = to_own(joint);
  return joints;
}

double wrapped(double angle) {
  return std::remainder(angle, 2 * std::numbers::pi);
}

}  // namespace understudy::animation
