#include "learner/tuning/dial.hpp"

#include <algorithm>

#include "learner/portable.hpp"

namespace understudy::learner {
namespace {

/// A candidate whose odds against the clone's choice are worse than e to this is not the teacher's style.
constexpr float longest_odds = -7;
/// A poorer choice has nothing else to recommend it, so it must be one that the teacher might well have made.
constexpr float longest_poorer_odds = -2.7F;
/// The clone sharpens its chances, so it is surer than they are.
constexpr float firmness = 1.5F;
/// Where the teacher is a script, the odds are so long that a weaker clone would find nothing else to do.
constexpr float carelessness = 0.6F;
/// In tolerances.
constexpr float longest_nudge = 1.5F;

/// The logarithm of the odds that the clone gives a candidate against the one that it chose. That one leads,
/// unless it was drawn; then the dial draws again.
float odds_of(const Skill& skill, const Candidate& candidate, const Voting& voting) {
  const bool drawn = voting.reason == Voting::Reason::drawn;
  const auto chance = [&](const Candidate& c) {
    return (drawn ? voting.sharpened[c.choice] : voting.chances[c.choice] * skill.choices[c.choice].bias) *
           portable::pow(c.weight / voting.shares[c.choice], drawn ? 4.0F : 1.0F);
  };
  const float odds = portable::log(chance(candidate) / chance(voting.winner()));
  return drawn ? odds : std::min(odds, -0.01F);
}

void nudge(const Skill& skill, const Query& query, ValueView amount, Voting& voting) {
  const Candidate& chosen = voting.winner();
  const Skill::Choice& choice = skill.choices[chosen.choice];
  const FrameTransform transform = query.transform();
  const std::span value = std::span(voting.values).subspan(chosen.value, amount.size());
  if (!transform.to_offset(choice.frame, chosen.entity, value, voting.offset)) return;
  for (std::size_t part = 0; part < amount.size(); ++part)
    voting.offset[part] += skill.tolerance * std::clamp(amount[part], -longest_nudge, longest_nudge);
  choice.amount.confine(voting.offset);
  transform.to_value(choice.frame, chosen.entity, voting.offset, value);
}

}  // namespace

bool add_option(const Tuning::Part& part, const Skill& skill, const Query& query, const Voting& voting,
                Offer::Option option, Offer& offer) {
  const Candidate& candidate = voting.candidates[option.candidate];
  const std::optional<std::uint32_t> slot = part.slot_of(skill, query.actuator, candidate.choice);
  if (!slot) return false;
  option.slot = *slot;
  offer.options.push_back(option);
  if (candidate.entity != none) {
    const Schema& schema = query.schema();
    const Sensor& list = schema.sensors()[skill.choices[candidate.choice].frame.sensor];
    query.perception.layout().append_entity(list, schema.rows(list, query.situation)[candidate.entity],
                                            query.situation, offer.traits);
  }
  offer.traits.resize(offer.options.size() * part.network.trait_scales.size());
  return true;
}

void Dial::revise(const Skill& skill, const Query& query, ValueView features, Random* random, Voting& voting,
                  Offer& offer) const {
  const Tuning::Part& part = tuning->parts[&query.actuator - query.schema().actuators().data()];
  const auto chosen = static_cast<std::uint32_t>(voting.chosen);
  if (!add_option(part, skill, query, voting, {.candidate = chosen}, offer)) return;
  const bool drawn = voting.reason == Voting::Reason::drawn;
  for (std::uint32_t at = 0; at < voting.candidates.size() && offer.options.size() < most_options; ++at) {
    const Candidate& candidate = voting.candidates[at];
    // Weaker never means doing nothing where the clone would act.
    if (at == chosen || (candidate.choice == skill.idle && difficulty < 0)) continue;
    if (const float own = odds_of(skill, candidate, voting) * (difficulty < 0 && !drawn ? carelessness : 1);
        own >= (difficulty < 0 ? longest_poorer_odds : longest_odds))
      add_option(part, skill, query, voting, {0, drawn ? own : firmness * own, at}, offer);
  }
  const auto varies = [&] { return !skill.choices[voting.winner().choice].amount.fixed(); };
  if (offer.options.size() == 1 && !varies()) return offer.clear();

  Network::Activations activations;
  part.network.forward(features, activations);
  const float sway = tuning->sway(difficulty) * (difficulty < 0 ? part.weakening : 1);
  offer.take(part.network, activations, sway, exploring || drawn ? random : nullptr);
  const std::uint32_t taken = offer.options[offer.taken].candidate;
  if (!skill.work_out(query, voting.candidates[taken], voting)) return offer.clear();
  voting.chosen = taken;
  if (taken != chosen) voting.reason = Voting::Reason::tuned;
  if (!varies()) return;
  offer.measure(part.network, activations, sway, exploring ? random : nullptr);
  nudge(skill, query, offer.amount, voting);
}

}  // namespace understudy::learner
