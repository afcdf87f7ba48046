#pragma once

#include <span>

#include "learner/choose/skill.hpp"

namespace understudy::learner {

/// The part of the dial that needs no tuning. Below 0 a clone reacts late and its hand wanders. Above 0 it
/// acts sooner, slips less and steers ahead. It only ever makes choices that the skill has offered.
struct Reflexes {
  /// What is kept of one number of an action.
  struct Hand {
    float lately = absent;  ///< A moving average of what the skill asked for.
    float tremor = 0;       ///< In standard deviations.
  };

  float level = 0;    ///< From -1 to 1.
  float seconds = 0;  ///< Since the last decision.
  const Skill& skill;
  const Query& query;
  std::uint32_t held = nowhere;  ///< The choice in progress.
  Random& random;

  /// Changes when the skill's choice is made.
  void time(Voting& voting) const;
  /// Changes the chosen value.
  void steer(Voting& voting, std::span<Hand> hands) const;

 private:
  std::uint32_t resting_choice() const;
  void take(std::uint32_t choice, Voting& voting) const;
  void hesitate(std::uint32_t before, std::uint32_t rest, Voting& voting) const;
  void hasten(std::uint32_t before, std::uint32_t rest, Voting& voting) const;
};

}  // namespace understudy::learner
