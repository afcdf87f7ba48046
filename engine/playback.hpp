#pragma once

#include "engine/game.hpp"

namespace understudy {

struct Span {
  double from = 0;
  double seconds = 0;
};

/// A world played through once, which can then be seen at any time.
class Playback {
 public:
  Playback(const Game& game, World start, double seconds, const Progress& progress = {});

  /// As of the nearest tick. It is quickest when time creeps forward.
  const World& at(double time);
  const World& first() const { return key_frames_.front(); }
  const World& last() const { return last_; }
  const Game& game() const { return *game_; }

 private:
  const Game* game_;
  std::vector<World> key_frames_;
  World last_;
  World current_;
};

}  // namespace understudy
