#pragma once

#include "engine/world.hpp"

namespace understudy::eleven {

/// The kinds of `Intent::Strike`.
enum Kick : std::uint8_t { pass, loft, cross, shoot };

double flight_seconds(Kick kind, double distance);
/// Sends the ball so that it is at the strike's aim after its `flight_seconds`.
void kick(World& world, PlayerId kicker, const Intent::Strike& strike);
/// Moves a ball that nobody has by one tick.
void roll(Ball& ball);
/// Outside a drill: whoever reaches the ball passes it on.
void keep_ball_moving(World& world);

}  // namespace understudy::eleven
