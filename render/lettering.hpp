#pragma once

#include <span>

#include "engine/scene.hpp"

namespace understudy {

/// Valid UTF-8 on one line, whatever bytes a user's file held.
std::string printable(std::string_view text);
/// About how wide the text is when drawn, and seldom less.
double width_of(std::string_view text, double size);
/// The text, cut short with an ellipsis if it is wider than `width`.
std::string fitted(std::string_view text, double size, double width);

/// The text in lines. The last is cut short if there is more.
std::vector<std::string> wrapped(const std::string& text, double size, double width, std::size_t most_lines);

/// Adds captions to a scene so that none covers another, or anything that is kept clear.
class Lettering {
 public:
  explicit Lettering(Scene& scene) : scene_(scene) {}

  void keep_clear(Vec2 centre, double radius) { taken_.push_back({centre - radius, centre + radius}); }
  void keep_clear(const Box& box) { taken_.push_back(box); }
  /// Takes the room for a centred caption at the first free place, and moves it there. It draws nothing.
  std::optional<Box> reserve(Caption& caption, std::span<const Vec2> places);
  /// Writes the caption next to the disc of this radius around its `at`. False if there is no room.
  bool beside(Caption caption, double radius);

 private:
  Scene& scene_;
  std::vector<Box> taken_;
};

}  // namespace understudy
