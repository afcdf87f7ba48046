#include "studies/shipping.hpp"

#include <cmath>

#include "common/refusal.hpp"
#include "datasets/editing.hpp"
#include "engine/controls.hpp"
#include "engine/game.hpp"
#include "learner/inspect.hpp"
#include "sdk/performer.hpp"

namespace understudy {
namespace {

constexpr std::size_t most_compared = 20'000;

/// The name of one of our own scripts is nobody's, and says which players the policy drives.
Labels labels_to_keep(const Policy& policy) {
  const Game* game = game_with(policy.schema(), policy.labels());
  const std::string teacher = label_in(policy.labels(), "teacher");
  const bool ours = game != nullptr && (teacher == person_teacher || game->scripted_teacher(policy.labels()));
  return ours ? Labels{{"teacher", teacher}} : Labels{};
}

std::string words_of(const Channel& channel) {
  const std::vector<std::string>& words = channel.categories;
  return channel.name + (words.empty() ? "" : " (" + listed(words, words.size()) + ")");
}

}  // namespace

Policy learned_again(const Policy& policy, Recording teaching, const Effort& effort) {
  // A shipped model goes by the categories that it was learned with.
  if (!policy.is_shipped())
    teaching = without_unused_categories(std::move(teaching), policy.tuning() != nullptr);
  return must(policy.with_teaching(std::move(teaching), policy.options(), effort))
      .with_tuning(policy.tuning());
}

Policy shipped(const Policy& policy, std::optional<std::size_t> bytes, const Effort& effort) {
  const bool has_stray_words =
      !policy.is_shipped() &&
      without_unused_categories(policy.teaching(), policy.tuning() != nullptr).schema != policy.schema();
  const Policy whole = has_stray_words ? learned_again(policy, policy.teaching(), effort) : policy;
  Policy model = must(whole.shipped(labels_to_keep(policy), effort));
  if (const std::size_t size = model.to_bytes().size(); bytes && size > *bytes) {
    throw Refusal(
        formatted("its model takes {:.3f} MB, and cutting that down would harm its play; allow more",
                  std::ceil(static_cast<double>(size) / 1e3) / 1e3));
  }
  return model;
}

std::vector<std::string> text_in(const Policy& shipped) {
  std::vector<std::string> lines;
  for (const Sensor& sensor : shipped.schema().sensors()) {
    lines.push_back("sensor " + words_of(sensor));
    for (const Sensor& field : sensor.fields)
      lines.push_back("sensor " + sensor.name + "." + words_of(field));
  }
  for (const Actuator& actuator : shipped.schema().actuators())
    lines.push_back("actuator " + words_of(actuator));
  for (const auto& [name, value] : shipped.labels()) lines.push_back(formatted("label {} ({})", name, value));
  return lines;
}

Fidelity fidelity_to(const Policy& whole, const Policy& copy) {
  // Its answers can be set beside the copy's only under the same categories.
  const Policy original = whole.schema() == copy.schema() ? whole : learned_again(whole, whole.teaching());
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
