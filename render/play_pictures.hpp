#pragma once

#include "engine/tracked_sport.hpp"
#include "render/picture.hpp"
#include "render/picture_file.hpp"

namespace understudy {

/// A stretch of play, as pictures with a heading.
class PlayPictures {
 public:
  PlayPictures(const Game& game, const World& world, Span span, std::string title,
               std::vector<Ghost> ghosts = {});

  /// Everyone where the span begins, with the paths that they then ran.
  Scene paths(const Look& look);
  /// Everyone where it ends.
  Scene last_moment(const Look& look) { return moment(frames_ - 1, look); }
  /// It refers to this PlayPictures.
  Animation animation(const Look& look);

  std::vector<Shape> plan;  ///< The lines that it was drawn with, to show under each moment.

 private:
  long tick_of(std::size_t frame) const;
  const World& seek(std::size_t frame);
  Scene field(const World& world, const Palette& palette) const;
  Scene moment(std::size_t frame, const Look& look);
  void draw_ghosts(std::size_t frame, std::size_t trail_from, const Look& look, Scene& scene) const;
  void label(const std::string& detail, const Palette& palette, Scene& scene) const;

  const Game& game_;
  std::string title_;
  Playback playback_;
  long ticks_per_frame_;
  std::size_t frames_;
  std::vector<std::vector<Vec2>> paths_;  ///< For each player, then the ball.
  std::vector<Ghost> ghosts_;
  Box action_;  ///< Around every path.
};

}  // namespace understudy
