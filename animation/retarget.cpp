// Puts a capture on our skeleton.
#include <algorithm>
#include <map>
#include <set>

#include "animation/bvh.hpp"
#include "common/refusal.hpp"

namespace understudy::animation {
namespace {

using Nodes = std::array<std::size_t, joint_count>;

/// The names that MotionBuilder, Mixamo, Poser, Biovision, Unreal, SMPL, 3ds Max and Rigify give each joint,
/// the usual one first. No two of them mean the same by a spine's number, so the chest is found by its place.
const std::array<std::vector<std::string>, toe + 1> known_names{
    {{"hips", "hip", "pelvis", "spine"},
     {},
     {"neck", "neck01", "neck1", "spine004"},
     {"head", "spine006"},
     {"arm", "upperarm", "uparm", "shldr", "shoulder"},
     {"forearm", "lowerarm", "lowarm", "elbow"},
     {"hand", "wrist"},
     {"upleg", "upperleg", "thigh", "hip"},
     {"leg", "lowerleg", "lowleg", "shin", "calf", "knee"},
     {"foot", "ankle"},
     {"toebase", "toe", "toes", "toe0", "ball", "foot"}}};

/// Its letters and digits, in lower case.
std::string plain(std::string_view name) {
  std::string letters;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
  }
  return letters;
}

std::string side_of_joint(std::size_t joint) {
  return joint < shoulder ? "" : joint <= toe ? "Left" : "Right";
}

const std::vector<std::string>& names_of_joint(std::size_t joint) {
  return known_names[joint <= toe ? joint : joint - to_right];
}

std::vector<std::string> spellings_of(std::size_t joint) {
  const std::string side = plain(side_of_joint(joint));
  const std::string initial = side.substr(0, 1);
  std::vector<std::string> spellings;
  for (const std::string& name : names_of_joint(joint))
    spellings.insert(spellings.end(), {side + name, initial + name, name + initial, name + side});
  return spellings;
}

/// Finds our joints among a capture's.
class JointFinder {
 public:
  explicit JointFinder(const Capture& capture) : capture_(capture) {
    for (std::size_t node = 0; node < capture.nodes.size(); ++node)
      by_name_.try_emplace(plain(capture.nodes[node].name), node);
  }

  /// Such as "mixamorig:", "Bip01 " or "m_avg_": whatever comes before the name of a left knee.
  std::set<std::string> prefixes() const {
    std::set<std::string> all{""};
    for (const std::string& spelling : spellings_of(knee)) {
      for (const auto& [name, node] : by_name_) {
        if (name.ends_with(spelling)) all.insert(name.substr(0, name.size() - spelling.size()));
      }
    }
    return all;
  }

  /// Returns the joints that it could not find.
  std::vector<std::size_t> find(const std::string& prefix, Nodes& nodes) const {
    std::vector<std::size_t> missing;
    for (std::size_t joint = 0; joint < joint_count; ++joint) {
      const std::size_t own = joint <= toe ? joint : joint - to_right;
      std::vector<std::size_t> found = named(prefix, joint);
      // SMPL has a hand beyond its wrist, and a foot beyond its ankle. A file lists parents first.
      if (own == wrist || own == ankle) std::ranges::sort(found);
      if (own == toe) {
        std::erase(found, nodes[joint - 1]);
        const auto site = std::ranges::find(capture_.nodes, nodes[joint - 1], &Capture::Node::parent);
        if (site != capture_.nodes.end()) found.push_back(site - capture_.nodes.begin());
      }
      nodes[joint] = found.empty() ? 0 : found.front();
      if (found.empty() && own != chest) missing.push_back(joint);
    }
    nodes[chest] = halfway(nodes[neck], nodes[hips]);
    return missing;
  }

 private:
  std::vector<std::size_t> named(const std::string& prefix, std::size_t joint) const {
    std::vector<std::size_t> found;
    for (const std::string& spelling : spellings_of(joint)) {
      if (const auto node = by_name_.find(prefix + spelling); node != by_name_.end())
        found.push_back(node->second);
    }
    return found;
  }

  /// The joint of the spine that is nearest its middle, measured along the bones.
  std::size_t halfway(std::size_t top, std::size_t bottom) const {
    const std::vector<Vec3>& places = capture_.frames.front();
    std::vector<std::pair<std::size_t, double>> spine;
    double length = 0;
    for (std::size_t node = top; node != bottom && node != 0; node = capture_.nodes[node].parent) {
      length += glm::distance(places[node], places[capture_.nodes[node].parent]);
      spine.emplace_back(capture_.nodes[node].parent, length);
    }
    if (spine.size() > 1) spine.pop_back();
    const auto off_middle = [&](const auto& joint) { return std::abs(joint.second - length / 2); };
    return spine.empty() ? bottom : std::ranges::min(spine, {}, off_middle).first;
  }

  const Capture& capture_;
  std::map<std::string, std::size_t> by_name_;
};

Nodes nodes_of(const Capture& capture) {
  const JointFinder finder(capture);
  std::vector<std::size_t> fewest(joint_count + 1);
  for (const std::string& prefix : finder.prefixes()) {
    Nodes nodes{};
    std::vector<std::size_t> missing = finder.find(prefix, nodes);
    if (missing.empty()) return nodes;
    if (missing.size() < fewest.size()) fewest = std::move(missing);
  }
  std::vector<std::string> missing;
  for (const std::size_t joint : fewest) {
    std::string name = names_of_joint(joint).front();
    name[0] = static_cast<char>(std::toupper(name[0]));
    missing.push_back(side_of_joint(joint) + name);
  }
  throw Refusal(
      formatted("the skeleton is not one that is known: it needs joints for {}. Rename them so; letter case "
                "and prefixes such as 'mixamorig:' do not matter",
                listed(missing)));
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

Clip retarget(const Capture& capture) {
  Clip clip = picked(capture, nodes_of(capture));
  if (leg_of(clip.front()) < 1e-6) throw Refusal("the legs have no length");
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
