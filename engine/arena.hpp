#pragma once

#include "core/environment.hpp"
#include "engine/game.hpp"

namespace understudy {

/// One episode's world, and the team whose rewards count.
struct Bout {
  World world;
  int team = 0;
  double seconds = 0;  ///< On the world's clock, if no whistle comes first.
};

/// Sets a bout up, giving `seat` to each player whom the environment's caller is to drive.
using SetUpBout = std::function<Bout(const Cloned<Rule>& seat, std::uint64_t seed)>;

/// Any of our games as an Environment. `yields` is as for a LearnedRule. `schema` is one that the game
/// senses, and by default its own.
std::unique_ptr<Environment> arena(const Game& game, std::vector<std::string> rewards, SetUpBout set_up,
                                   bool yields = false, const std::optional<Schema>& schema = {});

}  // namespace understudy
