#include <algorithm>
#include <map>
#include <queue>
#include <utility>

#include "learner/fit.hpp"

namespace understudy::learner {
namespace {

/// Samples go in clips, so that the order of what is kept still means something.
constexpr std::uint32_t clip_samples = 30;

/// The instances of one actuator with one node and choice, or of a whole node.
struct Stratum {
  std::size_t left = 0;
  double weight_before = 0;
  double weight_left = 0;

  double thinning() const { return weight_left > 0 ? weight_before / weight_left : 1; }
};

struct Member {
  const Actuator* actuator = nullptr;
  Stratum* choice = nullptr;
  Stratum* node = nullptr;
  Source source;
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
};

class Pruner {
 public:
  explicit Pruner(const Episodes& episodes) {
    for (const auto& episode : episodes) {
      episodes_.push_back(*episode);
      first_clips_.push_back(clips_.size());
      for (std::size_t index = 0; index < episode->samples.size(); ++index, ++total_) {
        if (index % clip_samples == 0) clips_.emplace_back();
        ++clips_.back().samples;
        clips_.back().corrects |= episode->samples[index].correction;
      }
    }
  }

  void count(const Dataset& data, const SituationGraph& graph) {
    const Actuator& actuator = data.actuator;
    for (std::size_t index = 0; index < data.items.size(); ++index) {
      const std::uint32_t node = graph.node_of(data.features(index));
      const Member member{&actuator, &strata_[{actuator.offset, node, data.items[index].choice}],
                          &strata_[{actuator.offset, node, nowhere}], data.example(index).source};
      ++member.choice->left;
      for (Stratum* stratum : {member.choice, member.node}) stratum->weight_before += weight_of(member);
      clip_of(member.source.episode, member.source.sample).members.push_back(member);
    }
  }

  // Worth only rises as other clips go, so a clip is rechecked just when it comes to the top.
  void drop_down_to(std::size_t limit) {
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> cheapest;
    for (std::size_t clip = 0; clip < clips_.size(); ++clip) cheapest.emplace(clips_[clip].worth(), clip);
    while (total_ > limit && cheapest.size() > 1) {
      const auto [worth, index] = cheapest.top();
      cheapest.pop();
      Clip& clip = clips_[index];
      if (const double now = clip.worth(); now > 1.05 * worth) {
        cheapest.emplace(now, index);
        continue;
      }
      clip.dropped = true;
      total_ -= clip.samples;
      for (const Member& member : std::exchange(clip.members, {})) --member.choice->left;
    }
  }

  /// Common choices are thinned most, so what is left of them weighs more, and a habit keeps its proportions.
  void reweigh(const Actuator& actuator) {
    std::vector<Member> members;
    for (const Clip& clip : clips_) {
      std::ranges::copy_if(clip.members, std::back_inserter(members),
                           [&](const Member& member) { return member.actuator == &actuator; });
    }
    for (const Member& member : members) {
      for (Stratum* stratum : {member.choice, member.node}) stratum->weight_left += weight_of(member);
    }
    for (const Member& member : members)
      weight_of(member) *= static_cast<float>(member.choice->thinning() / member.node->thinning());
  }

  Episodes kept() {
    Episodes parts;
    for (std::size_t at = 0; at < episodes_.size(); ++at) {
      const std::size_t size = episodes_[at].samples.size();
      for (std::size_t from = 0, to = 0; from < size; from = to) {
        while (to < size && clip_of(at, to).dropped == clip_of(at, from).dropped) ++to;
        if (!clip_of(at, from).dropped)
          parts.push_back(std::make_shared<Episode>(part_of(episodes_[at], from, to)));
      }
    }
    return parts;
  }

 private:
  Clip& clip_of(std::size_t episode, std::size_t sample) {
    return clips_[first_clips_[episode] + sample / clip_samples];
  }
  float& weight_of(const Member& member) {
    return episodes_[member.source.episode].samples[member.source.sample].weight;
  }

  std::vector<Episode> episodes_;
  std::vector<Clip> clips_;
  std::vector<std::size_t> first_clips_;
  std::size_t total_ = 0;
  std::map<std::array<std::size_t, 3>, Stratum> strata_;
};

}  // namespace

Episodes pruned(const Schema& schema, const Episodes& episodes, const LearnOptions& options,
                unsigned threads) {
  const Perception perception(schema);
  Examples examples(perception, episodes, {.mirror = false});
  examples.perceive(threads);
  Pruner pruner(episodes);
  for (const Actuator& actuator : schema.actuators()) {
    const Dataset data = label(examples, actuator, {}, options.anchors);
    if (!data.items.empty()) pruner.count(data, SituationGraph::grow(data, options.seed));
  }
  pruner.drop_down_to(options.max_samples);
  for (const Actuator& actuator : schema.actuators()) pruner.reweigh(actuator);
  return pruner.kept();
}

}  // namespace understudy::learner
