#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/geometry.hpp"

namespace understudy {

class Game;
struct World;

using PlayerId = std::size_t;

/// What a player's rules want of his body on one tick. The game's motion model decides what comes of it.
/// With nothing set, he stops.
struct Intent {
  struct Placement {
    Vec2 position{};
    Vec2 velocity{};
    std::optional<Vec2> facing;
  };
  struct Strike {
    std::uint8_t kind = 0;  ///< The game's own, if it has several.
    Vec2 aim{};
    std::optional<PlayerId> receiver;
  };

  std::optional<Vec2> destination;
  double speed = std::numeric_limits<double>::infinity();  ///< At most; his own top speed also holds.
  bool arrive = true;                                      ///< Slow down so as to stop at the destination.
  std::optional<Vec2> acceleration;                        ///< In place of a destination.
  std::optional<Placement> placement;                      ///< On a track: where he is after this tick.
  std::optional<Strike> strike;                            ///< Of the ball, or with a weapon.
  Vec2 drift{};  ///< The destination's own velocity, so that he can keep pace with it.
  double closing = std::numeric_limits<double>::infinity();  ///< The most at which he gains on it.
  std::optional<PlayerId> blocking;  ///< The opponent whom he locks onto if they touch.
  std::span<const Vec2> beyond;      ///< The rest of his route, after the destination. Valid for this tick.
  bool yields = false;               ///< He would leave this to go for the ball, or to run with it.
};

/// Who holds each role of a team play.
using Cast = std::map<std::string, std::vector<PlayerId>, std::less<>>;

/// What a team play tells the rules of one player.
struct Briefing {
  std::shared_ptr<const Cast> cast;
  std::size_t seat = 0;         ///< His place among those who share the task.
  std::size_t first_event = 0;  ///< Earlier ones came before his step began.
};

/// What a rule is given on each tick. Rules may draw from the world's random numbers and keep shared notes in
/// its game state, but they move nothing.
struct Turn {
  const Game& game;
  World& world;
  PlayerId self;
  const Briefing* briefing = nullptr;  ///< Only in a team play's task.

  /// Whether the event has happened: in a task, since his step began. Outside one, it may also be a
  /// condition of the game's that holds now.
  bool heard(std::string_view event) const;
};

/// One instruction to a player.
class Rule {
 public:
  virtual ~Rule() = default;

  virtual std::string_view name() const = 0;
  virtual std::unique_ptr<Rule> clone() const = 0;
  /// Called once, when its step comes up.
  virtual void start(const Turn& /*turn*/) {}
  /// Asked before each tick.
  virtual bool finished(const Turn& /*turn*/) const { return false; }
  virtual void steer(const Turn& turn, Intent& intent) = 0;
};

/// Gives a rule its `clone`.
template <class Derived>
class CopyableRule : public Rule {
 public:
  std::unique_ptr<Rule> clone() const final {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }

 private:
  CopyableRule() = default;
  friend Derived;
};

}  // namespace understudy
