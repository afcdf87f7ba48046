#include "animation/retarget.hpp"

#include <algorithm>
#include <format>

namespace understudy::animation {
namespace {

using Nodes = std::array<std::size_t, joint_count>;

/// The names that MotionBuilder, Mixamo, Poser, Biovision and Unreal give each joint, the likeliest
/// first.
const std::array<std::vector<std::string>, toe + 1> known_names{
    {{"hips", "hip", "pelvis"},
     {"spine1", "chest", "spine02", "spine"},
     {"neck", "neck01", "neck1"},
     {"head"},
     {"arm", "upperarm", "uparm", "shldr", "shoulder"},
     {"forearm", "lowerarm", "lowarm", "elbow"},
     {"hand", "wrist"},
     {"upleg", "upperleg", "thigh", "hip"},
     {"leg", "lowerleg", "lowleg", "shin", "calf", "knee"},
     {"foot", "ankle"},
     {"toebase", "toe", "ball"}}};

/// Such as "mixamorig:" or "Character1_", if most joints have it.
std::string_view prefix_of(const Capture& capture) {
  const auto named =
      std::ranges::count_if(capture.nodes, [](const Capture::Node& node) { return !node.name.empty(); });
  for (const Capture::Node& node : capture.nodes) {
    const std::string_view prefix = std::string_view(node.name).substr(0, node.name.find_first_of(":_ ") + 1);
    const auto has_it = [&](const Capture::Node& other) { return other.name.starts_with(prefix); };
    if (!prefix.empty() && 3 * std::ranges::count_if(capture.nodes, has_it) > 2 * named) return prefix;
  }
  return {};
}

/// Its letters and digits, in lower case.
std::string plain(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

std::optional<std::size_t> find_node(const std::vector<std::string>& names, std::size_t joint) {
  const std::string side = joint < shoulder ? "" : joint <= toe ? "left" : "right";
  const std::string initial = side.substr(0, 1);
  for (const std::string& name : known_names[joint <= toe ? joint : joint - to_right]) {
    const auto found =
        std::ranges::find_first_of(names, std::array{side + name, initial + name, name + initial});
    if (found != names.end()) return found - names.begin();
  }
  return {};
}

Result<Nodes> nodes_of(const Capture& capture) {
  const std::string_view prefix = prefix_of(capture);
  std::vector<std::string> names;
  names.reserve(capture.nodes.size());
  for (const Capture::Node& node : capture.nodes)
    names.push_back(
        plain(std::string_view(node.name).substr(node.name.starts_with(prefix) ? prefix.size() : 0)));
  Nodes nodes{};
  std::string missing;
  for (std::size_t joint = 0; joint < joint_count; ++joint) {
    std::optional<std::size_t> node = find_node(names, joint);
    if (!node && (joint == toe || joint == on(1, toe))) {  // The foot's End Site will do.
      const auto site = std::ranges::find(capture.nodes, nodes[joint - 1], &Capture::Node::parent);
      if (site != capture.nodes.end()) node = site - capture.nodes.begin();
    }
    nodes[joint] = node.value_or(0);
    if (node) continue;
    const std::string side = joint < shoulder ? "" : joint <= toe ? "Left" : "Right";
    std::string name = known_names[joint <= toe ? joint : joint - to_right].front();
    name[0] = static_cast<char>(std::toupper(name[0]));
    missing.append(missing.empty() ? "" : ", ").append(side).append(name);
  }
  if (missing.empty()) return nodes;
  return Error{std::format(
      "the skeleton is not one that is known: it needs joints for {}. Rename them so; letter case "
      "and prefixes such as 'mixamorig:' do not matter",
      missing)};
}

Clip picked(const Capture& capture, const Nodes& nodes) {
  // Converters often put a T-pose first.
  const double first = capture.frames.size() > 1 ? 1 : 0;
  const auto last = static_cast<double>(capture.frames.size() - 1);
  const double stride = 1 / (frame_rate * capture.frame_seconds);
  Clip clip;
  while (first + clip.size() * stride <= last) {
    const double at = first + clip.size() * stride;
    Joints& joints = clip.emplace_back();
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
      joints[joint] = glm::mix(capture.frames[static_cast<std::size_t>(at)][nodes[joint]],
                               capture.frames[static_cast<std::size_t>(std::ceil(at))][nodes[joint]],
                               at - std::floor(at));
    }
  }
  return clip;
}

double leg_of(const Joints& joints) {
  return glm::distance(joints[hip], joints[knee]) + glm::distance(joints[knee], joints[ankle]);
}

/// Y is up, unless his body is along Z and he is not lying on the floor of Y.
bool stands_along_z(const Clip& clip) {
  const double leg = leg_of(clip.front());
  double along = 0;
  for (const Joints& joints : clip) along += joints[neck].z - joints[ankle].z;
  const auto lying = [&](const Joints& joints) { return std::abs(joints[hips].y) < leg / 2; };
  const auto on_z_floor = [&](const Joints& joints) {
    return std::abs(std::min(joints[ankle].z, joints[on(1, ankle)].z)) < leg / 3;
  };
  return along > leg * static_cast<double>(clip.size()) &&
         (std::ranges::all_of(clip, on_z_floor) || !std::ranges::all_of(clip, lying));
}

}  // namespace

Result<Clip> retarget(const Capture& capture) {
  const Result<Nodes> nodes = nodes_of(capture);
  if (!nodes) return nodes.error();
  Clip clip = picked(capture, *nodes);
  if (leg_of(clip.front()) < 1e-6) return Error{"the legs have no length"};
  const double scale = leg_of(rest_joints()) / leg_of(clip.front());
  const bool z_up = stands_along_z(clip);
  std::vector<double> lowest;
  for (Joints& joints : clip) {
    for (Vec3& joint : joints) joint = scale * (z_up ? joint : Vec3(joint.z, joint.x, joint.y));
    // Skeletons disagree on where the root is, but not on the hip joints.
    const Vec3 between_hips = (joints[hip] + joints[on(1, hip)]) / 2.0;
    joints[hips] = between_hips + Vec3(0, 0, rest_joints()[hips].z - rest_joints()[hip].z);
    // A neck slopes forward, and the head on it does not.
    joints[crown] +=
        1.5 * glm::distance(joints[crown], joints[neck]) * glm::normalize(joints[neck] - joints[hips]);
    joints = Pose::of(joints).joints();
    lowest.push_back(std::min(joints[toe].z, joints[on(1, toe)].z));
  }
  std::ranges::sort(lowest);
  const double floor = lowest[lowest.size() / 5] - toe_height;
  for (Joints& joints : clip) {
    for (Vec3& joint : joints) joint.z -= floor;
  }
  return clip;
}

}  // namespace understudy::animation
