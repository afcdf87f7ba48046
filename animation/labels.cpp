#include "animation/labels.hpp"

#include <algorithm>

namespace understudy::animation {
namespace {

/// Cycles a second. The phase turns even while he stands, so that standing looks the same at any phase.
constexpr double idle_cadence = 0.8;

/// Beyond its ends it goes on as it was going, since clips of running are shorter than the window.
template <class Value>
Value extended(const std::vector<Value>& values, double frame) {
  const auto last = static_cast<double>(values.size() - 1);
  const double edge = std::clamp(frame, 0.0, last);
  const Value here = glm::mix(values[static_cast<std::size_t>(edge)],
                              values[static_cast<std::size_t>(std::ceil(edge))], glm::fract(edge));
  const std::size_t span = std::min<std::size_t>(8, values.size() - 1);
  const Value slope = frame < 0 ? values[span] - values[0] : values.back() - values[values.size() - 1 - span];
  return here + slope * ((frame - edge) / static_cast<double>(span));
}

template <class Value>
std::vector<Value> smoothed(const std::vector<Value>& values, double spread) {
  std::vector<Value> smooth;
  for (std::size_t frame = 0; frame < values.size(); ++frame) {
    Value sum{};
    double weights = 0;
    for (auto offset = static_cast<int>(-3 * spread); offset <= 3 * spread; ++offset) {
      const double weight = std::exp(-0.5 * offset * offset / (spread * spread));
      sum += weight * extended(values, static_cast<double>(frame) + offset);
      weights += weight;
    }
    smooth.push_back(sum / weights);
  }
  return smooth;
}

class Trajectory {
 public:
  explicit Trajectory(const Clip& clip) {
    for (const Joints& joints : clip) {
      const Vec3 across =
          joints[hip] - joints[on(1, hip)] + 0.5 * (joints[shoulder] - joints[on(1, shoulder)]);
      const double angle = std::atan2(-across.x, across.y);
      places_.emplace_back(joints[hips]);
      angles_.push_back(angles_.empty() ? angle : angles_.back() + wrapped(angle - angles_.back()));
    }
    places_ = smoothed(places_, 4);
    angles_ = smoothed(angles_, 5);
  }

  Root at(double frame) const {
    return {extended(places_, frame),
            extended(angles_, std::clamp(frame, 0.0, static_cast<double>(angles_.size() - 1)))};
  }

 private:
  std::vector<Vec2> places_;
  std::vector<double> angles_;
};

Vec3 velocity_of(const Clip& clip, std::size_t joint, std::size_t frame) {
  const std::size_t from = std::max<std::size_t>(frame, 1) - 1;
  const std::size_t to = std::min(frame + 1, clip.size() - 1);
  return (clip[to][joint] - clip[from][joint]) * (frame_rate / static_cast<double>(to - from));
}

/// The frames on which one foot becomes the faster, with the phase there.
std::vector<Vec2> steps_in(const Clip& clip) {
  constexpr double plainly = 0.5;
  std::vector<double> leads;
  leads.reserve(clip.size());
  for (std::size_t frame = 0; frame < clip.size(); ++frame)
    leads.push_back(glm::length(velocity_of(clip, ankle, frame)) -
                    glm::length(velocity_of(clip, on(1, ankle), frame)));
  leads = smoothed(leads, 1.2);
  std::vector<Vec2> steps;
  double swinging = std::abs(leads[0]) > plainly ? glm::sign(leads[0]) : 0;
  for (std::size_t frame = 1; frame < clip.size(); ++frame) {
    const double side = glm::sign(leads[frame]);
    if (std::abs(leads[frame]) <= plainly || std::exchange(swinging, side) == side) continue;
    const double at = frame - (side * leads[frame] - plainly) / (side * (leads[frame] - leads[frame - 1]));
    const double idle_cycles =
        steps.empty() ? 0
                      : std::max(0.0, std::round((at - steps.back().x) / frame_rate * idle_cadence - 0.6));
    steps.emplace_back(at, steps.empty() ? (side > 0 ? 0 : 0.5) : steps.back().y + 0.5 + idle_cycles);
  }
  return steps;
}

/// The phase, and the cadence.
Vec2 phase_at(const std::vector<Vec2>& steps, double frame) {
  if (steps.size() < 2) {
    const Vec2 step = steps.empty() ? Vec2{} : steps[0];
    return {step.y + (frame - step.x) * idle_cadence / frame_rate, idle_cadence};
  }
  const auto next = std::ranges::upper_bound(steps.begin() + 1, steps.end() - 1, frame, {},
                                             [](Vec2 step) { return step.x; });
  const Vec2 last = *(next - 1);
  const double slope = (next->y - last.y) / (next->x - last.x);
  return {last.y + (frame - last.x) * slope, slope * frame_rate};
}

bool is_locomotion(const Joints& own, double speed) {
  const double feet = std::min(own[toe].z, own[on(1, toe)].z);
  const bool upright =
      own[hips].z > 0.76 && own[hips].z < 1.1 && own[neck].z - own[hips].z > (speed > 2 ? 0.36 : 0.46);
  const bool carries = std::min(own[wrist].x, own[on(1, wrist)].x) > own[chest].x + 0.25;
  const bool gestures = speed < 1 && std::max(own[wrist].z, own[on(1, wrist)].z) > own[chest].z;
  return upright && !carries && !gestures && feet < (speed > 2 ? 0.28 : 0.09);
}

}  // namespace

std::vector<Example> examples_of(const Clip& clip, double pace) {
  constexpr std::size_t margin = 6;  // Frames either side of what is not locomotion.
  if (clip.size() < 2 * margin) return {};
  const Trajectory trajectory(clip);
  const std::vector<Vec2> steps = steps_in(clip);
  std::vector<Example> all;
  std::vector<bool> fit;
  for (std::size_t frame = 0; frame < clip.size(); ++frame) {
    const Window window =
        Window::of([&](int ahead) { return trajectory.at(static_cast<double>(frame) + ahead * pace); });
    const double speed = glm::length(window.velocity()) / pace;
    const Vec2 phase = phase_at(steps, static_cast<double>(frame));
    Stride stride{trajectory.at(static_cast<double>(frame)).to_own(clip[frame]), {}, phase.y * pace};
    for (const std::size_t side : {0, 1}) {
      const bool still = glm::length(velocity_of(clip, on(side, toe), frame)) < 0.4 + 0.25 * speed;
      stride.contact[side] = still && clip[frame][on(side, toe)].z < 0.08 ? 1 : 0;
    }
    all.push_back({window, glm::fract(phase.x), stride});
    // Moving with no steps to tell the phase by would teach it to glide.
    fit.push_back(is_locomotion(stride.joints, speed) && phase.y < 2.2 && (steps.size() >= 2 || speed < 0.3));
  }
  std::vector<Example> examples;
  for (std::size_t frame = 0; frame < all.size(); ++frame) {
    const auto from = fit.begin() + static_cast<long>(frame - std::min(frame, margin));
    const auto to = fit.begin() + static_cast<long>(std::min(frame + margin + 1, all.size()));
    if (std::find(from, to, false) == to) examples.push_back(all[frame]);
  }
  return examples;
}

Example mirrored(Example example) {
  for (Root& root : example.window.roots) root = {root.place * Vec2(1, -1), -root.angle};
  const Stride& stride = example.stride;
  return {example.window,
          glm::fract(example.phase + 0.5),
          {mirrored(stride.joints), {stride.contact[1], stride.contact[0]}, stride.cadence}};
}

std::optional<Kick> kick_in(const Clip& clip) {
  std::size_t strike = 0;
  std::size_t foot = 0;
  Vec2 fastest{};
  for (std::size_t frame = Kick::strike; frame + Kick::strike < clip.size(); ++frame) {
    for (const std::size_t side : {0, 1}) {
      const Vec2 velocity = velocity_of(clip, on(side, toe), frame);
      if (glm::length(velocity) > glm::length(fastest))
        std::tie(strike, foot, fastest) = std::tuple(frame, side, velocity);
    }
  }
  if (strike == 0) return {};
  Kick kick;
  for (std::size_t frame = strike - Kick::strike; Joints& joints : kick.frames) {
    joints = Root{clip[frame][hips], std::atan2(fastest.y, fastest.x)}.to_own(clip[frame]);
    if (foot == 0) joints = mirrored(joints);
    ++frame;
  }
  return kick;
}

}  // namespace understudy::animation
