#include "animation/motion.hpp"

#include <algorithm>

#include <Eigen/Core>

#include "animation/stride.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"

namespace understudy::animation {
namespace {

using Weights = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Eigen::VectorXf answer_of(const Motion& motion, const Values& inputs, double phase) {
  const std::array blend = Motion::blend_at(phase);
  Eigen::VectorXf signal = Eigen::VectorXf::Map(inputs.data(), std::ssize(inputs));
  for (const Values& layer : motion.layers) {
    const Eigen::Index width = signal.size();
    const auto weights = Weights::Map(layer.data(), std::ssize(layer) / (width + 1), width + 1);
    const Eigen::VectorXf sets = weights.leftCols(width) * signal + weights.col(width);
    signal = sets.reshaped(Eigen::AutoSize, Motion::weight_sets) * Eigen::Vector4f::Map(blend.data());
    if (&layer != &motion.layers.back()) signal = signal.array().max(0) + signal.array().min(0).exp() - 1;
  }
  return signal;
}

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

Stride Motion::stride(Window window, double phase) const {
  if (layers.empty()) return procedural_stride(window, phase);
  double fastest = top_speed;
  for (int index = 0; index < Window::size; ++index)
    fastest = std::max(fastest, glm::length(window.velocity(index)));
  const double haste = std::max(1.0, glm::length(window.velocity()) / top_speed);
  for (Root& root : window.roots) root.place *= top_speed / fastest;

  const Eigen::VectorXf answer = answer_of(*this, inputs_for(window), phase);
  std::size_t index = 0;
  const auto next = [&] {
    constexpr float widest = 5;  // Nothing further from what it was shown is believed.
    const float value = centres[index] + scales[index] * std::fmin(std::fmax(answer[index], -widest), widest);
    ++index;
    return double{value};
  };
  Stride stride;
  for (Vec3& joint : stride.joints) joint = {next(), next(), next()};
  stride.contact = {next(), next()};
  stride.cadence = std::clamp(next(), 0.5, 2.5) * std::sqrt(std::min(haste, 2.0));
  return stride;
}

Values Motion::inputs_for(const Window& window) {
  Values inputs;
  inputs.reserve(input_count);
  for (int index = 0; index < Window::size; ++index) {
    const Root& root = window.roots[index];
    const double speed = glm::length(window.velocity(index));
    const double moving = glm::smoothstep(0.1, 0.5, speed);
    const double running = glm::smoothstep(1.7, 2.4, speed);
    const Vec2 place = root.place * (2.0 / std::max(2, std::abs(index - Window::present)));
    for (const double input : {place.x, place.y, std::cos(root.angle) - 1, std::sin(root.angle),
                               (1 - moving) / 2, (moving - running) / 2, running / 2})
      inputs.push_back(static_cast<float>(input));
  }
  return inputs;
}

Values Motion::outputs_for(const Stride& stride) {
  Values outputs;
  for (const glm::vec3 joint : stride.joints) outputs.insert(outputs.end(), {joint.x, joint.y, joint.z});
  for (const double more : {stride.contact[0], stride.contact[1], stride.cadence})
    outputs.push_back(static_cast<float>(more));
  return outputs;
}

std::array<float, Motion::weight_sets> Motion::blend_at(double phase) {
  const double along = weight_sets * glm::fract(phase);
  const double w = glm::fract(along);
  const std::array shares{w * ((2 - w) * w - 1), w * w * (3 * w - 5) + 2, w * ((4 - 3 * w) * w + 1),
                          w * w * (w - 1)};
  std::array<float, weight_sets> blend{};
  for (std::size_t n = 0; n < weight_sets; ++n)
    blend[(static_cast<std::size_t>(along) + n + weight_sets - 1) % weight_sets] =
        static_cast<float>(shares[n] / 2);
  return blend;
}

std::string Motion::to_bytes() const {
  std::vector<Values> flat_kicks;
  for (const Kick& kick : kicks) {
    Values& flat = flat_kicks.emplace_back();
    for (const Joints& joints : kick.frames) {
      for (const glm::vec3 joint : joints) flat.insert(flat.end(), {joint.x, joint.y, joint.z});
    }
  }
  return block_after(motion_magic, version, layers, centres, scales, top_speed, flat_kicks);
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
  return motion ? motion : motion.error().at(file.string());
}

}  // namespace understudy::animation
