#include <algorithm>

#include "animation/motion.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"

namespace understudy::animation {
namespace {

constexpr std::uint32_t version = 1;
constexpr std::size_t kick_size = sizeof(Kick) / sizeof(double);

bool sane(const Values& values) {
  return std::ranges::all_of(values, [](float value) { return std::abs(value) < 1e3; });
}

bool fits_together(const Motion& motion) {
  std::size_t width = Motion::input_count;
  for (const Values& layer : motion.layers) {
    const std::size_t unit = Motion::weight_sets * (width + 1);
    if (layer.empty() || layer.size() % unit != 0 || !sane(layer)) return false;
    width = layer.size() / unit;
  }
  return width == Motion::output_count && motion.centres.size() == width && motion.scales.size() == width &&
         sane(motion.centres) && sane(motion.scales) && motion.top_speed > 0 && motion.top_speed < 100;
}

}  // namespace

std::string Motion::to_bytes() const {
  std::vector<Values> flat_kicks;
  for (const Kick& kick : kicks) {
    Values& flat = flat_kicks.emplace_back();
    for (const Joints& joints : kick.frames) {
      for (const glm::vec3 joint : joints) flat.insert(flat.end(), {joint.x, joint.y, joint.z});
    }
  }
  Writer writer;
  writer(version, layers, centres, scales, top_speed, flat_kicks);
  std::string bytes(motion_magic);
  append_block(bytes, writer.bytes);
  return bytes;
}

Result<Motion> Motion::from_bytes(std::string_view bytes) {
  if (!bytes.starts_with(motion_magic))
    return Error{"it is not a motion file; make one with 'understudy animate'"};
  bytes.remove_prefix(motion_magic.size());
  Reader reader(take_block(bytes).value_or(""));
  std::uint32_t stored = 0;
  reader(stored);
  if (stored > version) return Error{"it is from a newer Understudy; upgrade, or train it again"};
  Motion motion;
  std::vector<Values> flat_kicks;
  reader(motion.layers, motion.centres, motion.scales, motion.top_speed, flat_kicks);
  const auto whole = [](const Values& flat) { return flat.size() == kick_size && sane(flat); };
  if (!reader.finished() || !fits_together(motion) || !std::ranges::all_of(flat_kicks, whole))
    return Error{"the motion file is cut short or damaged; train it again with 'understudy animate'"};
  for (const Values& flat : flat_kicks) {
    for (auto value = flat.begin(); Joints& joints : motion.kicks.emplace_back().frames) {
      for (Vec3& joint : joints) joint = {*value++, *value++, *value++};
    }
  }
  return motion;
}

Result<Motion> Motion::load(const std::filesystem::path& file) {
  const Result<std::string> bytes = read_file(file, 64 << 20);
  if (!bytes) return bytes.error();
  Result<Motion> motion = from_bytes(*bytes);
  return motion ? motion : Error{file.string() + ": " + motion.error().message};
}

}  // namespace understudy::animation
