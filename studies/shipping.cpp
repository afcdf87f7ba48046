#include "studies/shipping.hpp"

#include <algorithm>

#include "datasets/refusal.hpp"
#include "learner/inspect.hpp"
#include "sdk/performer.hpp"
#include "sim/controls.hpp"
#include "sim/picture.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_compared = 20'000;

/// The name of one of our own scripts is nobody's, and says which players the policy drives.
Labels labels_to_keep(const Policy& policy) {
  const Game* game = game_with(policy.schema());
  const auto teacher = policy.labels().find("teacher");
  if (game == nullptr || teacher == policy.labels().end()) return {};
  const bool ours =
      teacher->second == person_teacher || std::ranges::count(game->teachers(), teacher->second) > 0;
  return ours ? Labels{*teacher} : Labels{};
}

}  // namespace

Policy shipped(const Policy& policy, std::optional<std::size_t> bytes, const Effort& effort) {
  Recording teaching = policy.teaching();
  teaching.labels = labels_to_keep(policy);
  for (std::size_t number = 0; Episode& episode : teaching.episodes) {
    episode.id = std::to_string(number++);
    episode.recording = "shipped";
    episode.labels.clear();
    const double start = episode.samples.empty() ? 0 : episode.samples.front().time;
    for (Sample& sample : episode.samples) sample.time -= start;
  }
  const Policy whole =
      must(Policy::learn(std::move(teaching), policy.options(), effort)).with_tuning(policy.tuning());
  return bytes && whole.to_bytes().size() > *bytes ? must(pruned_to(whole, *bytes, effort)) : whole;
}

Fidelity fidelity_to(const Policy& original, const Policy& copy) {
  const Recording teaching = original.teaching();
  const std::size_t stride = 1 + teaching.sample_count() / most_compared;
  std::array performers{Performer(original, {.likeliest = true}), Performer(copy, {.likeliest = true})};
  Situation situation(original.schema());
  Fidelity sums;
  double count = 0;
  for (const Episode& episode : teaching.episodes) {
    for (std::size_t at = 0; at < episode.samples.size(); at += stride) {
      const Sample& sample = episode.samples[at];
      if (sample.driver != DrivenBy::teacher) continue;
      situation.assign(sample.situation);
      std::array<ValueView, 2> actions;
      for (const int which : {0, 1}) {
        performers[which].reset(1);
        const Decision& decision = performers[which].decide(situation);
        actions[which] = decision.action.values();
        sums.quality[which] += decision.quality;
        sums.agreement[which] += same_action(original, actions[which], sample.action) ? 1 : 0;
      }
      sums.same_actions += same_action(original, actions[0], actions[1]) ? 1 : 0;
      ++count;
    }
  }
  const auto mean = [&](std::array<double, 2> pair) { return std::array{pair[0] / count, pair[1] / count}; };
  return {sums.same_actions / count, mean(sums.agreement), mean(sums.quality)};
}

}  // namespace understudy
