#pragma once

#include "engine/artist.hpp"
#include "engine/game.hpp"

// Worlds, situations and actions as scenes, for any game.
namespace understudy {

/// The most letters that are written on a player.
inline constexpr std::size_t longest_badge = 3;

struct Look {
  Palette palette = screen_palette;
  std::optional<PlayerId> focus;  ///< He is ringed.
  bool overlays = false;          ///< Each player's rule, and what scripted teams have in mind.
  double opacity = 1;             ///< Less for ghosts.
};

/// The field with the players and the ball, framed as the game likes.
Scene picture_of(const Game& game, const World& world, const Look& look = {});
void draw_players(const Game& game, const World& world, const Look& look, Scene& scene);
Colour kit_of(const Player& player, const Palette& palette);
void draw_player(const Player& player, double radius, const Look& look, Scene& scene);
/// Arrows for where he means to run and to play the ball.
void draw_intent(const Game& game, const World& world, PlayerId player, const Intent& intent, Colour colour,
                 Scene& scene);

/// What the recorded player sensed, as a world in which he is player 0.
World glimpse_of(const Game& game, const Schema& schema, const Sample& sample);
/// A recorded situation with its action. In an outside game it is a map of the schema's anchors, which has no
/// shapes if there are none. The recording's or policy's labels tell apart two games of one schema.
Scene picture_of(const Schema& schema, const Sample& sample, const Labels& labels = {},
                 const Look& look = {});

}  // namespace understudy
