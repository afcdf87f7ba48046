#pragma once

#include <span>

#include "games/soccer/body.hpp"

namespace understudy::soccer {

struct Touch {
  PlayerId player = 0;
  std::optional<Kick::Kind> kick;  ///< Nothing for a keeper's catch.
  long tick = 0;
  Vec2 from{};
  Vec2 aim{};  ///< What the kicker called out. Scripted team-mates hear it; sensors do not.
};

/// What has really happened in a match, whoever drives the players.
struct Referee {
  bool stopped = false;        ///< For a kick-off.
  long period_began = 0;       ///< The tick on which play last stopped or started.
  std::optional<Touch> touch;  ///< The last one in this period. That player's team is in control.
  long control_began = 0;
  std::array<long, 2 * team_size> ready_at{};  ///< The tick from which each player may next play the ball.
  std::array<Shirt, 2> nearest_seat{1, 1};     ///< The field player whom a person would be given.
  Vec2 lingering_at{};                         ///< The ball has been near here since `lingering_since`.
  long lingering_since = 0;
  Random random{0};  ///< Apart from the world's, so that what rules draw changes no kick.

  bool in_control(int team) const { return touch && team_of(touch->player) == team; }
  bool on_the_clock(long tick) const { return (tick - period_began) % ticks_per_decision == 0; }
};

/// Ten players on their kick-off spots, with play on and no rules.
World kick_off_world(std::uint64_t seed);

/// Whether a kick decision is due: the ball is free, in range and in front, and his timer is ready.
/// For a keeper, whether he holds the ball.
bool can_kick(const World& world, PlayerId player);

/// Field players decide on the clock and when they can kick; keepers on every tick.
bool decides(const World& world, PlayerId player);

/// One tick: kicks, movement, then the laws.
void advance(World& world, std::span<const Intent> intents);

}  // namespace understudy::soccer
