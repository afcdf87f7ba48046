#include <algorithm>

#include "learner/atlas.hpp"
#include "learner/choose/decider.hpp"

namespace understudy {
namespace {

using namespace learner;

constexpr std::size_t fewest_samples = 100;
constexpr std::size_t blocks = 15;
constexpr std::size_t fifth = 5;
constexpr std::size_t bin_count = 10;
constexpr std::size_t fewest_in_a_bin = 20;
constexpr float least_familiarity = 0.8F;

/// Neighbouring frames leak, and so do the team-mates of one play, so long runs of whole episodes are held
/// out. A few long episodes are cut by time instead.
std::vector<Episode> hold_out(Recording& teaching) {
  const std::size_t total = teaching.sample_count();
  const bool whole = std::ranges::all_of(
      teaching.episodes, [&](const Episode& episode) { return episode.samples.size() * blocks <= total; });
  std::vector<Episode> held;
  std::size_t start = 0;
  for (const Episode& episode : std::exchange(teaching.episodes, {})) {
    const std::size_t size = episode.samples.size();
    for (std::size_t from = 0, to = 0; from < size; from = to) {
      const std::size_t block = (start + from) * blocks / total;
      to = whole ? size : std::min(size, ((block + 1) * total + blocks - 1) / blocks - start);
      (block % fifth == fifth / 2 ? held : teaching.episodes).push_back(part_of(episode, from, to));
    }
    start += size;
  }
  return held;
}

class Score {
 public:
  void add(float quality, bool agreed) { outcomes_.emplace_back(quality, agreed); }

  /// Bins are tenths of quality. One with too few decisions to say anything joins the next.
  Trial::Curve curve() {
    std::ranges::sort(outcomes_);
    const auto tenth = [&](std::size_t at) {
      return std::min(static_cast<std::size_t>(outcomes_[at].first * bin_count), bin_count - 1);
    };
    const std::size_t size = outcomes_.size();
    Trial::Curve curve{bin(0, size)};
    for (std::size_t from = 0, to = 1; to <= size; ++to) {
      if (to == size || (tenth(to) != tenth(to - 1) && std::min(to - from, size - to) >= fewest_in_a_bin))
        curve.bins.push_back(bin(std::exchange(from, to), to));
    }
    return curve;
  }

 private:
  Trial::Bin bin(std::size_t from, std::size_t to) const {
    double quality = 0;
    double agreed = 0;
    for (std::size_t at = from; at < to; ++at) {
      quality += outcomes_[at].first;
      agreed += outcomes_[at].second ? 1 : 0;
    }
    const auto count = static_cast<double>(std::max<std::size_t>(to - from, 1));
    return {static_cast<float>(quality / count), static_cast<float>(agreed / count), to - from};
  }

  std::vector<std::pair<float, bool>> outcomes_;
};

Trial examine(const Policy& pupil, const std::vector<Episode>& held) {
  const Policy::Reading now = pupil.read();
  const std::vector<Skill>& skills = now.fit.main().skills;
  const std::size_t longest_delay = std::ranges::max_element(skills, {}, &Skill::delay)->delay;
  Score whole;
  std::vector<Score> scores(skills.size());
  std::size_t familiar = 0;
  Decider decider;
  for (std::uint64_t seed = 0; const Episode& episode : held) {
    decider.reset(++seed);
    for (std::size_t at = 0; at + longest_delay < episode.samples.size(); ++at) {
      const float quality = decider.decide(now.fit, now.tail, episode.samples[at].situation);
      const auto answers = std::span(episode.samples).subspan(at, longest_delay + 1);
      if (std::ranges::any_of(answers,
                              [](const Sample& s) { return s.driver != DrivenBy::teacher || s.weight <= 0; }))
        continue;
      bool all_agreed = true;
      for (std::size_t index = 0; index < skills.size(); ++index) {
        const bool agreed =
            now.fit.main().same_part(index, decider.action(), answers[skills[index].delay].action);
        all_agreed = all_agreed && agreed;
        if (const Decider::Working& working = decider.workings()[index]; working.available)
          scores[index].add(working.quality, agreed);
      }
      whole.add(quality, all_agreed);
      familiar += decider.verdict().familiarity >= least_familiarity ? 1 : 0;
    }
  }
  Trial trial{.whole = whole.curve()};
  trial.familiar =
      static_cast<float>(familiar) / static_cast<float>(std::max<std::size_t>(trial.whole.all.decisions, 1));
  for (Score& score : scores) trial.actuators.push_back(score.curve());
  return trial;
}

}  // namespace

Result<Trial> hold_trial(const Policy& policy, const Effort& effort) {
  const Error too_little{"there is too little teaching to hold a fifth of it out; teach some more"};
  Recording teaching = policy.teaching();
  if (teaching.sample_count() < fewest_samples) return too_little;
  const std::vector<Episode> held = hold_out(teaching);
  const Result<Policy> pupil = policy.with_teaching(std::move(teaching), policy.options(), effort);
  if (!pupil) return pupil.error();
  Trial trial = examine(*pupil, held);
  if (trial.whole.all.decisions == 0) return too_little;
  return trial;
}

}  // namespace understudy
