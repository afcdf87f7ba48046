#pragma once

#include "engine/game.hpp"

namespace understudy {

/// What a player was last told, which stands until the game next asks him. A strike is made only once.
class HeldIntent {
 public:
  /// Whether he must be told afresh on this tick.
  bool due(const Game& game, const World& world, PlayerId player) const {
    return !held_ || game.decides(world, player);
  }
  void hold(const Intent& intent) {
    intent_ = intent;
    held_ = true;
  }
  void drop() { held_ = false; }

  /// For this tick.
  Intent take() {
    Intent now = intent_;
    intent_.strike.reset();
    return now;
  }

 private:
  Intent intent_;
  bool held_ = false;
};

}  // namespace understudy
