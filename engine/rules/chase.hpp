#pragma once

#include "engine/rules/target.hpp"

// Going for the ball, or for whoever has it.
namespace understudy {

/// Flat out, or at `speed`, to where the target will be by the time that he gets there.
Intent pursuit(const Player& self, const Target::Sighting& target, double speed = Intent{}.speed);

/// How far short of the point he is after running for it for that long. Negative if he has time in hand.
double shortfall(const Player& self, Vec2 point, double seconds);

/// Paced to get there with the ball.
Intent meeting(const Player& self, const Ball::Landing& landing, double now);

/// What a defender does `reaction` seconds after the offence has shown its hand: he breaks on a pass that he
/// can get near, and otherwise cuts off the runner. Nothing until then.
std::optional<Intent> chase(const World& world, PlayerId defender, double reaction);

}  // namespace understudy
