#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/situation.hpp"
#include "engine/world.hpp"

namespace understudy {

/// The "teacher" label of what a person taught in the viewer.
inline constexpr std::string_view person_teacher = "person";

/// What a person's hands are doing, in the world's coordinates.
struct Input {
  Vec2 stick{};                       ///< Which way to run; at most 1 long.
  std::optional<Vec2> destination;    ///< Where to run, in place of the stick.
  std::optional<Vec2> aim;            ///< Where a button aims. Without it, the stick or the game does.
  std::optional<std::size_t> button;  ///< One of `Controls::buttons`.

  bool any() const { return stick != Vec2{} || destination || button; }
};

/// How a person plays a game.
class Controls {
 public:
  virtual ~Controls() = default;

  /// What each does, such as "Pass".
  virtual std::vector<std::string> buttons() const { return {}; }
  /// What each team is called, for the teams that a person may play in.
  virtual std::vector<std::string> sides() const { return {"Home", "Away"}; }
  virtual bool drivable(const World& /*world*/, PlayerId /*player*/) const { return true; }
  bool drivable_in(int team, const World& world, PlayerId player) const {
    return world.players[player].team == team && drivable(world, player);
  }
  /// Tells one stretch of unbroken play from the next. Nothing while play is stopped.
  virtual std::optional<long> period(const World& world) const {
    return over(world) ? std::nullopt : std::optional(0L);
  }
  /// Whether the world has nothing more to play.
  virtual bool over(const World& /*world*/) const { return false; }
  /// Clears and fills `action`.
  virtual void interpret(const Input& input, const World& world, PlayerId player, Action& action) const = 0;
};

}  // namespace understudy
