#pragma once

#include "common/refusal.hpp"
#include "engine/game.hpp"
#include "learner/policy.hpp"

namespace understudy {

/// Refuses a policy that was learned with other sensors or actuators than the game's.
inline Policy load_policy_for(const Game& game, const std::filesystem::path& file) {
  Policy policy = must(Policy::load(file));
  if (policy.schema() == game.schema()) return policy;
  if (const auto label = policy.labels().find("game");
      label != policy.labels().end() && label->second == game.name())
    throw Refusal(
        formatted("{0}: this policy was not learned from {1} with the sensors and actuators that it has now; "
                  "record {1} again, and learn from that",
                  file.string(), game.name()));
  throw Refusal(formatted("{0}: this policy was not learned from {1}; learn one from {1} data", file.string(),
                          game.name()));
}

}  // namespace understudy
