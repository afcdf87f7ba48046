#pragma once

#include "engine/play/play.hpp"
#include "engine/rule.hpp"

// Who is on the field, and where.
namespace understudy {

/// An empty field, or the game's own line-up if its sides are fixed.
Play new_play(const std::string& game);

/// As the team of a new player.
inline constexpr int neutrals = 2;
/// He comes last, named after his role, or on a board by the next free number.
Play with_player(Play play, int team, const std::string& role, Vec2 at);
/// Rules that were aimed at him go too. Refuses if the game's sides are fixed.
Play without_player(Play play, PlayerId player);
/// Everything that named him follows.
Play with_name(Play play, PlayerId player, const std::string& name);
/// His routes and tracks move with him.
Play with_player_at(Play play, PlayerId player, Vec2 at);
/// In a game that lines up on the ball, everyone moves with it.
Play with_ball_at(Play play, Vec2 at);

/// A ball that was on a track is left to the rules, and so are the events that came with it, bar the snap.
Play with_free_ball(Play play);

/// Left for right. Pairs such as LT and RT keep their sides and swap their jobs.
Play flipped(Play play);

/// A formation is a play with one team's places and no rules.
Play formation_of(const Play& play, int team, std::string name);
/// The formation's teams take the place of the play's. A player whose name stays keeps his rules and build.
Play with_formation(Play play, const Play& formation);

}  // namespace understudy
