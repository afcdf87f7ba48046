#pragma once

#include "core/environment.hpp"
#include "learner/policy.hpp"
#include "studies/match.hpp"

// The episodes on which a policy of one of our games is tuned.
namespace understudy {

/// Short matches from either end, each against one of the pool.
MakeEnvironment sparring(const TeamGame& game, Seat seat, const std::vector<Side>& pool);

/// The same for any game, with opponents named as for `match`. In football an episode is one down.
MakeEnvironment sparring(const Game& game, const Policy& policy, const std::vector<std::string>& pool);

/// Every script that the policy could meet.
std::vector<std::string> scripted_pool(const Game& game, const Policy& policy);
/// Its teacher, or in football every script of the other side.
std::vector<std::string> usual_pool(const Game& game, const Policy& policy);

}  // namespace understudy
