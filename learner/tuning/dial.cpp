#include "learner/tuning/dial.hpp"

#include <algorithm>

namespace understudy::learner {
namespace {

/// A candidate whose odds against the clone's choice are worse than e to this is not the teacher's style.
constexpr float longest_odds = -7;
/// A poorer choice has nothing else to recommend it, so it must be one that the teacher might well have made.
constexpr float longest_poorer_odds = -2.7F;
/// The clone takes the likeliest, so it is surer than its votes are.
constexpr float firmness = 1.5F;
constexpr float lead_of_a_combination = 2;
/// In tolerances.
constexpr float longest_nudge = 1.5F;

/// The logarithms of the odds that the clone's own rule gives each candidate against its choice.
class Odds {
 public:
  Odds(const Skill& skill, const Ballot& ballot) : skill_(skill), ballot_(ballot) {
    for (const Candidate& candidate : ballot.candidates) {
      if (candidate.choice != skill.idle) best_act_ = std::max(best_act_, votes_to_act(candidate));
    }
    chosen_ = votes(ballot.candidates[ballot.chosen]);
  }

  float of(const Candidate& candidate) const {
    const float odds = std::log(votes(candidate) / chosen_);
    if (ballot_.reason == Ballot::Reason::habit) return odds;
    return std::min(odds, ballot_.reason == Ballot::Reason::combination ? -lead_of_a_combination : -0.01F);
  }

 private:
  float votes_to_act(const Candidate& c) const {
    return skill_.choices[c.choice].bias * (c.weight + std::max(c.weight, c.pooled));
  }
  float votes(const Candidate& c) const {
    if (ballot_.reason == Ballot::Reason::habit) return ballot_.habit[c.choice];
    if (c.choice != skill_.idle) return votes_to_act(c);
    // Resting is weighed against all the rest together.
    return best_act_ * skill_.choices[c.choice].bias * c.weight / std::max(1 - c.weight, 1e-6F);
  }

  const Skill& skill_;
  const Ballot& ballot_;
  float best_act_ = 1e-9F;
  float chosen_ = 1;
};

void nudge(const Skill& skill, const Question& question, ValueView amount, Ballot& ballot) {
  const Candidate& chosen = ballot.candidates[ballot.chosen];
  const Skill::Choice& choice = skill.choices[chosen.choice];
  const Stage stage(question.layout, question.actuator, question.situation);
  const std::span value = std::span(ballot.values).subspan(chosen.value, amount.size());
  if (!stage.to_offset(choice.frame, chosen.entity, value, ballot.offset)) return;
  for (std::size_t part = 0; part < amount.size(); ++part)
    ballot.offset[part] += skill.tolerance * std::clamp(amount[part], -longest_nudge, longest_nudge);
  choice.amount.confine(ballot.offset);
  stage.to_value(choice.frame, chosen.entity, ballot.offset, value);
}

}  // namespace

bool add_option(const Tuning::Part& part, const Skill& skill, const Question& question, const Ballot& ballot,
                Offer::Option option, Offer& offer) {
  const Candidate& candidate = ballot.candidates[option.candidate];
  const std::optional<std::uint32_t> slot = part.slot_of(skill, question.actuator, candidate.choice);
  if (!slot) return false;
  option.slot = *slot;
  offer.options.push_back(option);
  if (candidate.entity != none) {
    const Schema& schema = question.layout.schema();
    const Sensor& list = schema.sensors()[skill.choices[candidate.choice].frame.sensor];
    question.layout.append_entity(list, schema.rows(list, question.situation)[candidate.entity],
                                  question.situation, offer.traits);
  }
  offer.traits.resize(offer.options.size() * part.network.trait_scales.size());
  return true;
}

void Dial::revise(const Skill& skill, const Question& question, Random* random, Ballot& ballot,
                  Offer& offer) const {
  const Tuning::Part& part = tuning->parts[&question.actuator - question.layout.schema().actuators().data()];
  const auto chosen = static_cast<std::uint32_t>(ballot.chosen);
  if (!add_option(part, skill, question, ballot, {.candidate = chosen}, offer)) return;
  const bool habit = ballot.reason == Ballot::Reason::habit;
  const Odds odds(skill, ballot);
  for (std::uint32_t at = 0; at < ballot.candidates.size() && offer.options.size() < most_options; ++at) {
    const Candidate& candidate = ballot.candidates[at];
    // Weaker never means doing nothing where the clone would act.
    if (at == chosen || (candidate.choice == skill.idle && difficulty < 0)) continue;
    if (const float own = odds.of(candidate); own >= (difficulty < 0 ? longest_poorer_odds : longest_odds))
      add_option(part, skill, question, ballot, {0, habit ? own : firmness * own, at}, offer);
  }
  const auto varies = [&] { return !skill.choices[ballot.candidates[ballot.chosen].choice].amount.fixed(); };
  if (offer.options.size() == 1 && !varies()) return offer.clear();

  Network::Thought thought;
  part.network.think(question.features, thought);
  const float sway = tuning->sway(difficulty) * (difficulty < 0 ? part.weakening : 1);
  offer.take(part.network, thought, sway, exploring || habit ? random : nullptr);
  const std::uint32_t taken = offer.options[offer.taken].candidate;
  if (!skill.work_out(question, ballot.candidates[taken], ballot)) return offer.clear();
  ballot.chosen = taken;
  if (habit) ballot.habit_share *= std::exp(offer.options[offer.taken].preference);
  if (!habit && taken != chosen) ballot.reason = Ballot::Reason::tuned;
  if (!varies()) return;
  offer.measure(part.network, thought, sway, exploring ? random : nullptr);
  nudge(skill, question, offer.amount, ballot);
}

}  // namespace understudy::learner
