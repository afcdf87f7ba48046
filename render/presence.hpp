#pragma once

#include "render/play_pictures.hpp"

namespace understudy {

/// Where players or the ball spent their time, as a heat map.
class Presence {
 public:
  enum class Of : std::uint8_t { players, ball };

  explicit Presence(Of of) : of_(of) {}

  /// Plays the world through the span, and follows one team or the ball.
  void add(const Game& game, World world, Span span, int team);
  /// Follows the recorded agents, or the ball as they saw it. Refuses a recording that says of neither where
  /// it was.
  void add(const Recording& recording);

  Scene picture(std::string_view title, const Palette& palette) const;

 private:
  void add(const World& world, Vec2 point);

  Of of_;
  const Game* game_ = nullptr;  ///< Null for an outside game.
  int team_ = 0;
  std::vector<Vec2> points_;
  std::vector<double> starts_;  ///< For each point, how far along the field its play began.
};

}  // namespace understudy
