#pragma once

#include "games/soccer/field_player.hpp"

namespace understudy::soccer {

/// A script that stands in for a person. It wants what the book's player wants, with more of an eye for goal,
/// but runs in eight directions, 200 ms late, with pauses and slips. As in most games, kicks are assisted.
class Keyboard {
 public:
  static std::string_view name() { return "keyboard"; }
  Command decide(World& world, PlayerId self);

 private:
  /// Eighths of a turn from up the pitch, or nothing for no key.
  using Keys = std::optional<int>;

  void press(Keys wanted, Random& random);

  FieldPlayer wishes_{{.shot_clearance = -0.5, .dribble_to_goal = 0.7}};
  bool started_ = false;
  std::array<Keys, 2> reacting_;  ///< One for each decision of the delay, oldest first.
  Keys down_;
  int pause_left_ = 0;  ///< Decisions.
};

}  // namespace understudy::soccer
