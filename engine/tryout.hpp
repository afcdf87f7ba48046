#pragma once

#include "engine/game.hpp"

namespace understudy {

/// One stretch of unbroken play, in which a caller drives one player a decision at a time and scripts drive
/// the rest.
class Tryout {
 public:
  /// He is the player of that team who starts nearest the ball. The scripts are one of the game's teachers'.
  Tryout(const Game& game, const std::string& scripts, int team, std::uint64_t seed);

  Situation situation() const { return game_->situation_of(world_, player_); }
  /// Plays on to his next decision, and returns what his side gained: goals, or ground at the whistle.
  double step(const Action& action);
  bool over() const;
  const World& world() const { return world_; }

 private:
  double standing() const;

  const Game* game_;
  World world_;
  PlayerId player_ = 0;
  std::optional<long> period_;
};

}  // namespace understudy
