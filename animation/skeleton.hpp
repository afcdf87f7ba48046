#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "common/geometry.hpp"

// The one skeleton that every clip is retargeted to. Metres; he faces +x, with y to his left and z up.
namespace understudy::animation {

using Rotation = glm::dquat;

/// Each joint of the right side comes `to_right` after its twin.
enum Joint : std::uint8_t { hips, chest, neck, crown, shoulder, elbow, wrist, hip, knee, ankle, toe };
inline constexpr std::size_t to_right = 7;
inline constexpr std::size_t joint_count = 18;
/// `side` is 0 for the left and 1 for the right.
constexpr std::size_t on(std::size_t side, Joint joint) {
  return joint + side * to_right;
}

using Joints = std::array<Vec3, joint_count>;

inline constexpr double frame_rate = 30;
/// Frames of the skeleton in the world, at `frame_rate`.
using Clip = std::vector<Joints>;

inline constexpr double toe_height = 0.02;  ///< When it is on the ground.
/// Standing upright, with his arms down.
const Joints& rest_joints();

struct Bone {
  const char* name;
  std::size_t parent;  ///< The pelvis is its own.
  std::size_t from;    ///< The joint that it turns about.
  std::size_t to;
};

inline constexpr std::size_t bone_count = 13;
/// Parents come first.
inline constexpr std::array<Bone, bone_count> bones{{{"pelvis", 0, hips, chest},
                                                     {"torso", 0, chest, neck},
                                                     {"head", 1, neck, crown},
                                                     {"left_upper_arm", 1, shoulder, elbow},
                                                     {"left_forearm", 3, elbow, wrist},
                                                     {"left_thigh", 0, hip, knee},
                                                     {"left_shin", 5, knee, ankle},
                                                     {"left_foot", 6, ankle, toe},
                                                     {"right_upper_arm", 1, on(1, shoulder), on(1, elbow)},
                                                     {"right_forearm", 8, on(1, elbow), on(1, wrist)},
                                                     {"right_thigh", 0, on(1, hip), on(1, knee)},
                                                     {"right_shin", 10, on(1, knee), on(1, ankle)},
                                                     {"right_foot", 11, on(1, ankle), on(1, toe)}}};
inline constexpr std::size_t head_bone = 2;

struct Pose {
  /// Each bone points as it does among these joints, and keeps its own length.
  static Pose of(const Joints& joints);
  Joints joints() const;

  Vec3 root{};
  std::array<Rotation, bone_count> turns{};  ///< From rest, in the world's frame.
};

/// Left for right.
Joints mirrored(const Joints& joints);
Joints blend(const Joints& from, const Joints& to, double share);

/// Bends the leg so that the toe comes as near to `target` as it can, with the foot at its present angle.
void place_foot(Joints& joints, std::size_t side, Vec3 target);

/// Where he stands and which way he faces.
struct Root {
  Vec2 place{};
  double angle = 0;

  Vec3 to_world(Vec3 point) const;
  Vec3 to_own(Vec3 point) const;
  Joints to_world(Joints joints) const;
  Joints to_own(Joints joints) const;
};

/// The same angle, from -pi to pi.
double wrapped(double angle);

}  // namespace understudy::animation
