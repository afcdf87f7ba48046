#include <algorithm>
#include <map>
#include <queue>

#include "learner/fit.hpp"

namespace understudy::learner {
namespace {

/// Samples go in clips, so that the order of what is kept still means something.
constexpr std::uint32_t clip_samples = 30;

struct Clip {
  std::size_t samples = 0;
  std::vector<std::size_t*>
      kinds;  ///< For each lesson in it, how many lessons of that node and choice are left.
  bool corrects = false;
  bool dropped = false;

  /// A clip is worth as much as the rarest thing in it.
  double worth() const {
    double most = 0;
    for (const std::size_t* left : kinds) most = std::max(most, 1 / static_cast<double>(*left));
    return corrects ? most + 0.1 : most;
  }
};

}  // namespace

Episodes pruned(const Schema& schema, const Episodes& episodes, const LearnOptions& options,
                unsigned threads) {
  std::vector<Clip> clips;
  std::vector<std::size_t> first_clips;
  std::size_t total = 0;
  for (const auto& episode : episodes) {
    first_clips.push_back(clips.size());
    for (std::size_t index = 0; index < episode->samples.size(); ++index, ++total) {
      if (index % clip_samples == 0) clips.emplace_back();
      ++clips.back().samples;
      clips.back().corrects |= episode->samples[index].correction;
    }
  }

  std::map<std::array<std::size_t, 3>, std::size_t> counts;
  const Features layout(schema);
  const Examples examples(layout, episodes, {.mirror = false}, threads);
  for (const Actuator& actuator : schema.actuators()) {
    const Lessons lessons = label(examples, actuator, {}, options.anchors);
    if (lessons.items.empty()) continue;
    const SituationGraph graph = SituationGraph::grow(lessons, Values(layout.size()), options.seed);
    for (std::size_t index = 0; index < lessons.items.size(); ++index) {
      const Source& source = lessons.example(index).source;
      std::size_t& count =
          ++counts[{actuator.offset, graph.node_of(lessons.features(index)), lessons.items[index].choice}];
      clips[first_clips[source.episode] + source.sample / clip_samples].kinds.push_back(&count);
    }
  }

  // Worth only rises as other clips go, so a clip is rechecked just when it comes to the top.
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> cheapest;
  for (std::size_t clip = 0; clip < clips.size(); ++clip) cheapest.emplace(clips[clip].worth(), clip);
  while (total > options.max_samples && cheapest.size() > 1) {
    const auto [worth, index] = cheapest.top();
    cheapest.pop();
    Clip& clip = clips[index];
    if (const double now = clip.worth(); now > 1.05 * worth) {
      cheapest.emplace(now, index);
      continue;
    }
    clip.dropped = true;
    total -= clip.samples;
    for (std::size_t* left : clip.kinds) --*left;
  }

  Episodes kept;
  for (std::size_t at = 0; at < episodes.size(); ++at) {
    const Episode& episode = *episodes[at];
    const auto dropped = [&](std::size_t sample) {
      return clips[first_clips[at] + sample / clip_samples].dropped;
    };
    for (std::size_t from = 0, to = 0; from < episode.samples.size(); from = to) {
      while (to < episode.samples.size() && dropped(to) == dropped(from)) ++to;
      if (!dropped(from)) kept.push_back(std::make_shared<Episode>(part_of(episode, from, to)));
    }
  }
  return kept;
}

}  // namespace understudy::learner
