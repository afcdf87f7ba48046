#include "learner/tuning/reflexes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace understudy::learner {
namespace {

// At the ends of the dial. Slowness and looseness go by the level's square, since a little of either costs
// much.
/// The mean delay, in seconds, before a choice is changed or a steered value catches up.
constexpr float slowest_reaction = 0.15F;
/// The hand's wandering, in tolerances, and the seconds that it takes to wander elsewhere.
constexpr float loosest_hand = 0.3F;
constexpr float tremor_seconds = 0.3F;
/// The further chances that a change gets on each decision, if it is due within `soon` seconds.
constexpr float most_haste = 3;
constexpr float soon = 0.3F;
/// A steered value is given as it will be this many seconds on, judged from the last `trend_seconds`.
constexpr float longest_lead = 0.04F;
constexpr float trend_seconds = 0.1F;
/// A choice with less than this share of the best one's chance is a slip.
constexpr float slip = 0.25F;

/// The share of an old value that is left after a time. Unlike exp, it is the same on every processor.
float left_after(float seconds, float mean_life) {
  return mean_life / (mean_life + seconds);
}

/// With a mean of 0 and a standard deviation of 1.
float noise(Random& random) {
  return static_cast<float>(random.uniform(-1, 1) * std::numbers::sqrt3);
}

}  // namespace

std::uint32_t Reflexes::resting_choice() const {
  if (skill.idle != nowhere) return skill.idle;
  const auto found = std::ranges::find_if(skill.choices, [&](const Skill::Choice& choice) {
    return choice.taught && choice.frame.sensor == none && choice.amount.fixed() &&
           same_values(choice.amount.usual(), query.actuator.rest);
  });
  return found == skill.choices.end() ? nowhere : static_cast<std::uint32_t>(found - skill.choices.begin());
}

void Reflexes::take(std::uint32_t choice, Voting& voting) const {
  const auto listed = std::ranges::find(voting.candidates, choice, &Candidate::choice);
  if (listed == voting.candidates.end() || !skill.work_out(query, *listed, voting)) return;
  voting.chosen = listed - voting.candidates.begin();
  voting.reason = level < 0 ? Voting::Reason::slower : Voting::Reason::quicker;
}

void Reflexes::time(Voting& voting) const {
  const std::uint32_t rest = resting_choice();
  const std::uint32_t before = held == nowhere ? rest : held;
  if (before != nowhere) level < 0 ? hesitate(before, rest, voting) : hasten(before, rest, voting);
}

void Reflexes::hesitate(std::uint32_t before, std::uint32_t rest, Voting& voting) const {
  const std::uint32_t chosen = voting.winner().choice;
  // A tap or a kick that was held on would be made twice.
  const bool release = chosen == rest && (skill.idle != nowhere || query.actuator.kind == Kind::button);
  if (chosen != before && !release && random.chance(left_after(seconds, level * level * slowest_reaction)))
    take(before, voting);
}

void Reflexes::hasten(std::uint32_t before, std::uint32_t rest, Voting& voting) const {
  const Values& chances = voting.sharpened;
  std::uint32_t next = nowhere;
  for (std::uint32_t choice = 0; choice < chances.size(); ++choice) {
    if (choice != before && (next == nowhere || chances[choice] > chances[next])) next = choice;
  }
  if (next == nowhere) return;
  if (const std::uint32_t chosen = voting.winner().choice; chosen != before) {
    if (chances[chosen] < slip * chances[next] && random.chance(level)) take(next, voting);
    return;
  }
  // Only waiting, or going on with what the present no longer calls for, is cut short.
  if (before != rest && voting.shares[next] <= voting.shares[before]) return;
  const float chance = chances[next];
  const float odds = level * most_haste * std::min(1.0F, chance * soon / seconds) * chance;
  if (random.uniform() * (1 - chance + odds) < odds) take(next, voting);
}

void Reflexes::steer(Voting& voting, std::span<Hand> hands) const {
  const Candidate& chosen = voting.winner();
  const Skill::Choice& choice = skill.choices[chosen.choice];
  const std::span value = std::span(voting.values).subspan(chosen.value, hands.size());
  const bool varies = !choice.amount.fixed();
  if (query.actuator.discrete() || (!varies && (choice.frame.sensor == none || level > 0))) {
    std::ranges::fill(hands, Hand{});
    return;
  }

  // A hand does not pass through what lies between two things that it aims at.
  const bool goes_on = chosen.choice == held && chosen.entity == none;
  const bool same_way = goes_on || (held != nowhere && varies && choice.frame.sensor == none &&
                                    skill.choices[held].frame.sensor == none);
  const float kept = left_after(seconds, level < 0 ? level * level * slowest_reaction : trend_seconds);
  const float steadiness = left_after(seconds, tremor_seconds);
  const float turn = query.actuator.turn();
  for (std::size_t part = 0; part < hands.size(); ++part) {
    Hand& hand = hands[part];
    const float gap = same_way && !std::isnan(hand.lately) ? hand.lately - value[part] : 0;
    const float behind = kept * (turn != 0 ? std::remainder(gap, turn) : gap);
    hand.lately = value[part] + behind;
    hand.tremor = steadiness * hand.tremor + std::sqrt(1 - steadiness * steadiness) * noise(random);
    value[part] += level < 0 ? behind + level * level * loosest_hand * skill.tolerance * hand.tremor
                             : -behind * level * longest_lead / trend_seconds;
  }
  const FrameTransform transform = query.transform();
  if (!varies || !transform.to_offset(choice.frame, chosen.entity, value, voting.offset)) return;
  choice.amount.confine(voting.offset);
  transform.to_value(choice.frame, chosen.entity, voting.offset, value);
}

}  // namespace understudy::learner
