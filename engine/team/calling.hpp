#pragma once

#include "core/episode.hpp"
#include "engine/game.hpp"
#include "engine/play/play.hpp"

// Which team play to call, as something to learn: the leader's own sensors, and one actuator.
namespace understudy {

inline constexpr double seconds_between_calls = 0.5;
inline constexpr std::string_view call_actuator = "call";

/// For team 0's calls, of which there must be two or more.
Schema calling_schema(const Play& play);

/// Whether the leader thinks about his call on this tick.
bool time_to_call(const Game& game, const World& world);

/// What team 0's leader senses, and the play that is called. Nothing if nobody is left to lead.
std::optional<Sample> call_sample(const Game& game, const World& world, const Schema& schema);

}  // namespace understudy
