#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "common/geometry.hpp"

// The ground of a play in a game that lets a coach lay it out. Places are in field coordinates.
namespace understudy {

/// Of bibs and cones.
inline constexpr std::array<std::string_view, 5> kit_colours{"yellow", "green", "pink", "white", "red"};

/// Something that is put on the ground.
struct Mark {
  static constexpr std::array<std::string_view, 4> kinds{"cone", "goal", "grid", "text"};

  std::string kind;
  Vec2 at{};
  Vec2 to{};  ///< A goal's other post, or a grid's opposite corner.
  std::string text;
  std::string colour;  ///< One of `kit_colours`, or empty for its usual one.

  bool has_two_ends() const { return kind == "goal" || kind == "grid"; }
  bool operator==(const Mark&) const = default;
};

struct Board {
  static constexpr std::size_t most_marks = 500;
  static constexpr double least_side = 5;
  static constexpr double longest_side = 130;

  Vec2 pitch{};       ///< Length and width. Zero is the game's first pitch.
  bool lines = true;  ///< Without them it is bare grass, with no goals of its own.
  bool offside = false;
  bool live = false;    ///< Opponents may win the ball. Otherwise they only get close.
  std::string restart;  ///< The set piece that it begins with, if any.
  std::vector<Mark> marks;

  bool operator==(const Board&) const = default;
};

}  // namespace understudy
