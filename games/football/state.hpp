#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "engine/track.hpp"
#include "engine/world.hpp"

namespace understudy::football {

inline constexpr double yard = metres_per_yard;
inline constexpr int ticks_per_second = 50;
inline constexpr double tick = 1.0 / ticks_per_second;

/// A pass through the air. Short ones are flat and long ones are lofted.
struct Flight {
  static constexpr double gravity = 9.81;
  static constexpr double release_height = 2;
  static constexpr double catch_height = 1.4;
  /// The highest that a defender can get a hand to.
  static constexpr double reach = 2.6;

  Vec2 from{};
  Vec2 to{};

  double length() const { return glm::distance(from, to); }
  double seconds() const { return 0.2 + length() / 26 + length() * length() / 3500; }

  /// Where a defender must get to, to reach the ball before the receiver does.
  Vec2 contested() const { return to + no_longer_than(0.5, from - to); }

  Vec3 velocity(double time) const {
    const double climb = (catch_height - release_height) / seconds() + gravity * (seconds() / 2 - time);
    return {(to - from) / seconds(), climb};
  }
  Vec3 position(double time) const { return Vec3(from, release_height) + velocity(time / 2) * time; }
};

struct Pass {
  Flight flight;
  double thrown = 0;
  std::optional<PlayerId> receiver;  ///< Nobody, if it is thrown away.
  std::set<PlayerId> tried;          ///< Defenders who have had their go at it.
};

/// The way that a player on a route has still to run, which his passer knows.
struct Course {
  std::vector<Vec2> points;
  double speed = 0;
};

/// What football keeps in World::game_state.
struct State {
  explicit State(std::size_t players) : courses(players), beaten_until(players), guarding(players) {}

  bool collisions = true;
  bool referee = false;
  std::vector<Event> upcoming;            ///< In order of time.
  std::optional<Track<Vec3>> ball_track;  ///< Without one, the ball goes with its holder.
  std::vector<PlayerId> carriers;  ///< Still to get the ball: the first at the snap, the rest by hand-off.
  std::set<PlayerId> timed;  ///< Those with a stated 40-yard time, whose top speed holds under any rule.
  /// Learned defenders who go across with a man in motion, each with his man.
  std::map<PlayerId, PlayerId> trailing;
  std::optional<Pass> pass;  ///< It stays after the ball has come down.
  std::optional<Outcome> outcome;
  /// Those whom the whistle has stopped, each with the step that he was on.
  std::map<PlayerId, std::size_t> halted;
  std::vector<Course> courses;       ///< For each player.
  std::vector<double> beaten_until;  ///< For each player: he has lost a block or missed a tackle.
  std::vector<std::optional<PlayerId>> guarding;  ///< For each player in pass protection: his rusher.
};

inline State& state_of(World& world) {
  return std::any_cast<State&>(world.game_state);
}

inline const State& state_of(const World& world) {
  return std::any_cast<const State&>(world.game_state);
}

/// Chances for one player on this tick. They do not depend on what else was drawn, so that editing one player
/// leaves the others' luck alone.
inline Random luck_of(const World& world, PlayerId player) {
  return {world.luck, static_cast<std::uint64_t>(world.tick) * world.players.size() + player};
}

}  // namespace understudy::football
