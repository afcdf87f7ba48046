#include <algorithm>
#include <map>
#include <queue>

#include "learner/fit.hpp"

namespace understudy::learner {
namespace {

/// Samples go in clips, so that the order of what is kept still means something.
constexpr std::uint32_t clip_samples = 30;

/// The lessons of one actuator with one node and choice, or of a whole node.
struct Kin {
  std::size_t left = 0;
  double weight_left = 0;
  double weight_before = 0;

  void add(float weight) { *this = {left + 1, weight_left + weight, weight_before + weight}; }
  void drop(float weight) { *this = {left - 1, weight_left - weight, weight_before}; }
  double thinning() const { return weight_left > 0 ? weight_before / weight_left : 1; }
};

struct Member {
  Kin* choice = nullptr;
  Kin* node = nullptr;
  std::uint32_t sample = 0;
  float weight = 1;
};

struct Clip {
  std::size_t samples = 0;
  std::vector<Member> members;
  bool corrects = false;
  bool dropped = false;

  /// A clip is worth as much as the rarest thing in it.
  double worth() const {
    double most = 0;
    for (const Member& member : members) most = std::max(most, 1 / static_cast<double>(member.choice->left));
    return corrects ? most + 0.1 : most;
  }

  /// Common choices are thinned most, so what is left of them weighs more, and a habit keeps its proportions.
  void reweigh(Episode& episode) const {
    for (const Member& member : members)
      episode.samples[member.sample].weight *=
          static_cast<float>(member.choice->thinning() / member.node->thinning());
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

  std::map<std::array<std::size_t, 3>, Kin> kin;
  const Features layout(schema);
  const Examples examples(layout, episodes, {.mirror = false}, threads);
  for (const Actuator& actuator : schema.actuators()) {
    const Lessons lessons = label(examples, actuator, {}, options.anchors);
    if (lessons.items.empty()) continue;
    const SituationGraph graph = SituationGraph::grow(lessons, Values(layout.size()), options.seed);
    for (std::size_t index = 0; index < lessons.items.size(); ++index) {
      const Source& source = lessons.example(index).source;
      const std::uint32_t node = graph.node_of(lessons.features(index));
      const Member member{&kin[{actuator.offset, node, lessons.items[index].choice}],
                          &kin[{actuator.offset, node, nowhere}], source.sample,
                          lessons.example(index).weight};
      for (Kin* each : {member.choice, member.node}) each->add(member.weight);
      clips[first_clips[source.episode] + source.sample / clip_samples].members.push_back(member);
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
    for (const Member& member : clip.members) {
      for (Kin* each : {member.choice, member.node}) each->drop(member.weight);
    }
  }

  Episodes kept;
  for (std::size_t at = 0; at < episodes.size(); ++at) {
    Episode episode = *episodes[at];
    for (std::size_t sample = 0; sample < episode.samples.size(); sample += clip_samples) {
      const Clip& clip = clips[first_clips[at] + sample / clip_samples];
      if (!clip.dropped) clip.reweigh(episode);
    }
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
