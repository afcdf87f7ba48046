#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "engine/game.hpp"
#include "learner/policy.hpp"

namespace understudy {

/// Drives by an `Agent`, the class that games ship, which gets a tick each time that the driver is asked.
/// Without the time between those, each stands for one of the teacher's samples.
Cloned<Driver> agent_driver(Policy policy, std::optional<double> tick_seconds, bool likeliest = false);

/// For one of the game's players.
inline Cloned<Driver> agent_driver(const Game& game, Policy policy) {
  return agent_driver(std::move(policy), game.decision_seconds());
}

/// Refuses a policy that was learned with other sensors or actuators than the game's.
void check_policy_for(const Game& game, const Policy& policy, const std::filesystem::path& file);
Policy load_policy_for(const Game& game, const std::filesystem::path& file);

}  // namespace understudy
