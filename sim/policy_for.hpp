#pragma once

#include "datasets/refusal.hpp"
#include "learner/policy.hpp"
#include "sim/game.hpp"

namespace understudy {

/// Refuses a policy that was learned with other sensors or actuators than the game's.
inline Policy load_policy_for(const Game& game, const std::filesystem::path& file) {
  Policy policy = must(Policy::load(file));
  if (policy.schema() == game.schema()) return policy;
  throw Refusal(file.string() + ": this policy was not learned from " + std::string(game.name()));
}

}  // namespace understudy
