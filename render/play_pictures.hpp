#pragma once

#include "engine/playback.hpp"
#include "render/picture.hpp"
#include "render/picture_file.hpp"

namespace understudy {

/// A stretch of play, as pictures with a heading.
class PlayPictures {
 public:
  PlayPictures(const Game& game, const World& world, Span span, std::string title);

  /// Shows beside the player where this rule would have taken him, had it replaced his from the start.
  void add_ghost(PlayerId player, Cloned<Rule> rule);

  /// Everyone where the span begins, with the paths that they then ran.
  Scene paths(const Look& look);
  /// Everyone where it ends.
  Scene last_moment(const Look& look) { return moment(frames_ - 1, look); }
  /// It refers to this PlayPictures.
  Animation animation(const Look& look);

 private:
  struct Ghost {
    PlayerId player = 0;
    std::vector<Player> frames;
  };

  Playback played_from(World opening) const;
  const World& seek(Playback& playback, std::size_t frame) const;
  Scene field(const World& world, const Palette& palette) const;
  Scene moment(std::size_t frame, const Look& look);
  void draw_ghosts(std::size_t frame, std::size_t trail_from, const Look& look, Scene& scene) const;
  void label(const std::string& detail, const Palette& palette, Scene& scene) const;

  const Game& game_;
  std::string title_;
  long first_tick_;
  long last_tick_;
  long ticks_per_frame_;
  std::size_t frames_;
  World opening_;
  Playback playback_;
  std::vector<std::vector<Vec2>> paths_;  ///< For each player, then the ball.
  std::vector<Ghost> ghosts_;
  Box action_;  ///< Around every path.
};

}  // namespace understudy
