#include "learner/judge/checks.hpp"

#include <numeric>

namespace understudy::learner {

void Checks::add(const Decider& decider, const std::function<ValueView(std::size_t)>& taught) {
  bool all_agreed = true;
  for (std::size_t index = 0; index < outcomes_.size(); ++index) {
    const bool agreed = fit_.same_part(index, decider.action(), taught(index));
    all_agreed = all_agreed && agreed;
    if (const Decider::Working& working = decider.workings()[index]; working.decided)
      outcomes_[index].push_back({agreed_.size(), working.voting.winner().choice, working.signs, agreed});
  }
  agreed_.push_back(all_agreed);
}

void Checks::calibrate() {
  Values qualities(agreed_.size(), 1);
  for (std::size_t index = 0; index < outcomes_.size(); ++index) {
    calibrate(outcomes_[index], fit_.skills[index]);
    for (const Outcome& outcome : outcomes_[index])
      qualities[outcome.decision] *= fit_.skills[index].calibration.chance(outcome.signs);
  }
  Matrix signs(0, 1);
  for (const float quality : qualities) signs.append(std::array{logit(quality)});
  if (fit_.skills.size() > 1) fit_.joint.fit({signs, agreed_});
}

void Checks::calibrate(std::vector<Outcome>& outcomes, Skill& skill) {
  constexpr float borrowed_tries = 30;
  Values hits(skill.choices.size());
  Values tries(hits.size());
  for (const Outcome& outcome : outcomes) {
    hits[outcome.choice] += outcome.agreed ? 1 : 0;
    ++tries[outcome.choice];
  }
  const float overall =
      std::accumulate(hits.begin(), hits.end(), 1.0F) / static_cast<float>(outcomes.size() + 2);
  for (std::size_t choice = 0; choice < hits.size(); ++choice)
    skill.choices[choice].hit_rate =
        (hits[choice] + borrowed_tries * overall) / (tries[choice] + borrowed_tries);

  Matrix signs(0, Skill::Signs{}.size());
  std::vector<bool> agreements;
  for (Outcome& outcome : outcomes) {
    outcome.signs.back() = logit(skill.choices[outcome.choice].hit_rate);
    signs.append(outcome.signs);
    agreements.push_back(outcome.agreed);
  }
  skill.calibration.fit({signs, agreements});
}

bool calibrate(Fit& fit, const Episodes& shadowed) {
  const std::optional<double> step = step_seconds_of(shadowed);
  const auto steps =
      static_cast<float>(step && fit.step_seconds ? std::max(1.0, *step / *fit.step_seconds) : 1);
  Checks checks(fit);
  Decider decider;
  for (std::uint64_t seed = 0; const auto& episode : shadowed) {
    decider.reset(seed++);
    for (const Sample& sample : episode->samples) {
      decider.decide(fit, {}, sample.situation, steps);
      // Familiarity already lowers the quality of the others.
      if (sample.driver == DrivenBy::teacher && decider.verdict().familiarity > 0.5F)
        checks.add(decider, [&](std::size_t /*actuator*/) { return ValueView(sample.action); });
    }
  }
  if (checks.agreed().empty()) return false;
  checks.calibrate();
  return true;
}

}  // namespace understudy::learner
