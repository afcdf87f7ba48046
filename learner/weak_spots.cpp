// Finds weak spots by growing a small tree that predicts low quality, and reading its splits back as words.
#include <algorithm>
#include <array>
#include <cstdio>

#include "learner/choose/decider.hpp"
#include "learner/inspect.hpp"

namespace understudy {
namespace {

using namespace learner;

constexpr std::size_t most_situations = 20'000;

struct Met {
  const Episode* episode = nullptr;
  const Sample* sample = nullptr;
  float quality = 0;
};

std::string describe(const Perception& layout, std::vector<Tree::Bound> path) {
  // A later split on the same side of the same feature is always the tighter one.
  for (std::size_t at = path.size(); at-- > 0;) {
    const auto tightens = [&](const Tree::Bound& later) {
      return later.feature == path[at].feature && later.above == path[at].above;
    };
    const auto bound = path.begin() + static_cast<std::ptrdiff_t>(at);
    if (std::any_of(bound + 1, path.end(), tightens)) path.erase(bound);
  }
  std::string text;
  for (const Tree::Bound& bound : path) {
    const Description& feature = layout.description(bound.feature);
    std::string name = feature.name;
    text += text.empty() ? "" : " and ";
    if (const std::size_t verb = name.rfind(" is "); verb != std::string::npos) {
      text += bound.above ? name : name.insert(verb + 4, "not ");
    } else if (layout.schema().sensors()[feature.sensors[0]].kind == Kind::flag) {
      text += bound.above ? name : "not " + name;
    } else {
      std::array<char, 32> number{};
      std::snprintf(number.data(), number.size(), "%.3g", static_cast<double>(bound.threshold));
      text += name + (bound.above ? " > " : " <= ") + number.data();
    }
  }
  return text.empty() ? "everywhere" : text;
}

}  // namespace

Result<std::vector<WeakSpot>> weak_spots(const Policy& policy, const Recording& met, float below) {
  if (met.schema != policy.schema())
    return Error{"the recording has other sensors or actuators than the policy"};
  if (const Status fits = met.check(); !fits) return fits.error();
  const Policy::Reading now = policy.read();
  Decider decider;
  decider.likeliest = true;
  std::vector<Met> situations;
  Matrix features(0, now.fit.layout().size());
  Problem problem{.targets = {.width = 2}};
  const std::size_t stride = stride_for(met.sample_count(), most_situations);
  for (const Episode& episode : met.episodes) {
    for (std::size_t index = 0; index < episode.samples.size(); index += stride) {
      decider.reset(0);
      const float quality = decider.decide(now.fit, now.tail, episode.samples[index].situation);
      situations.push_back({&episode, &episode.samples[index], quality});
      features.append(decider.percept().features);
      problem.targets.classes.push_back(quality < below ? 1 : 0);
    }
  }
  if (situations.empty()) return std::vector<WeakSpot>{};
  for (std::size_t row = 0; row < situations.size(); ++row) problem.inputs.emplace_back(features[row]);
  problem.weights.assign(situations.size(), 1);

  Random random(1);
  const TreeShape shape{.max_depth = 4, .min_leaf = 1 + situations.size() / 200, .significant_only = true};
  const Tree tree = Tree::grow(Bins(problem), problem.targets, problem.weighted_rows(), shape, random);
  std::vector<std::vector<Met>> leaves(tree.leaves().rows());
  for (std::size_t row = 0; row < situations.size(); ++row)
    leaves[tree.leaf(features[row])].push_back(situations[row]);

  std::vector<WeakSpot> spots;
  for (std::uint32_t leaf = 0; leaf < leaves.size(); ++leaf) {
    std::vector<Met>& members = leaves[leaf];
    if (members.empty() || tree.leaves()[leaf][1] < 0.5F) continue;
    float quality = 0;
    for (const Met& member : members) quality += member.quality / static_cast<float>(members.size());
    std::ranges::stable_sort(members, {}, &Met::quality);
    const Met& typical = members[members.size() / 2];
    spots.push_back({describe(now.fit.perception, tree.path_to(leaf)),
                     static_cast<float>(members.size()) / static_cast<float>(situations.size()),
                     quality,
                     {typical.episode->recording, typical.episode->id, *typical.sample}});
  }
  std::ranges::stable_sort(spots, std::greater{}, &WeakSpot::share);
  return spots;
}

}  // namespace understudy
