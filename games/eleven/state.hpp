#pragma once

#include "common/polyline.hpp"
#include "engine/play/board.hpp"
#include "engine/track.hpp"
#include "engine/world.hpp"

/// Full-size soccer, as tracking shows it and as a coach draws it. The centre spot is the origin, and team 0
/// attacks towards +x. A player who is not on the pitch is `lost`.
namespace understudy::eleven {

inline constexpr int ticks_per_second = 50;
inline constexpr double tick = 1.0 / ticks_per_second;
inline constexpr int ticks_per_decision = 5;
inline constexpr double top_speed = 9.5;
inline constexpr double top_acceleration = 7;
inline constexpr Vec2 usual_pitch{105, 68};

/// A coach's play in progress.
struct Drill {
  /// One of a player's steps, as it was drawn.
  struct Step {
    Polyline course;
    bool runs = false;
    bool waits = false;
    std::size_t cue = 0;  ///< A run sets off once the ball has been kicked so many times.
  };

  Board board;
  std::vector<std::vector<Step>> steps;  ///< For each player.
  std::vector<double> run_left;          ///< For each player: the seconds that his present run will yet take.
  std::vector<Event> cues;               ///< The latest first.
  std::optional<PlayerId> fetcher;       ///< He goes for the ball while it is loose.
  std::optional<PlayerId> wanted;        ///< Whom the holder is waiting to pass to.
  std::vector<bool> offside;             ///< For each player, at the last kick.
  std::size_t kicks = 0;
  double taken_at = 0;     ///< When the holder got the ball.
  double pressed_for = 0;  ///< How long an opponent has been on him.
  double last_action = 0;  ///< When something that was drawn last went on.
  std::optional<double> whistle;

  bool set_piece_to_come() const { return kicks == 0 && !board.restart.empty(); }
};

/// A World's `game_state` in this game.
struct State {
  Vec2 pitch = usual_pitch;
  std::vector<Vec2> stations;             ///< Where each player usually stands, from the middle of his mates.
  std::optional<Track<Vec3>> ball_track;  ///< Without one, whoever reaches the ball passes it on.
  std::optional<Track<double>> ball_seen;  ///< 1 or 0.
  bool ball_tracked = true;
  double tracks_began = 0;
  std::optional<PlayerId> last_kicker;
  double kicked_at = 0;
  std::array<double, 2> possession{};  ///< Seconds since each team's kicks.
  std::optional<Drill> drill;
};

inline State& state_of(World& world) {
  return std::any_cast<State&>(world.game_state);
}
inline const State& state_of(const World& world) {
  return std::any_cast<const State&>(world.game_state);
}

inline Drill& drill_of(World& world) {
  return *state_of(world).drill;
}
inline const Drill& drill_of(const World& world) {
  return *state_of(world).drill;
}

inline bool in_field(const Player& player) {
  return !player.lost && player.role != "GK";
}

/// What he must do to be at this velocity soon.
inline Vec2 acceleration_towards(Vec2 velocity, const Player& player) {
  constexpr double response_seconds = 0.4;
  return no_longer_than(top_acceleration, (velocity - player.velocity) / response_seconds);
}

/// Where a team's field players are and how they move, on average.
struct Bunch {
  Vec2 position{};
  Vec2 velocity{};

  /// `self` is left out, so that nothing in it gives away where he is.
  static Bunch of(const World& world, int team, PlayerId self) {
    Bunch sum;
    double count = 0;
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      const Player& player = world.players[id];
      if (id == self || player.team != team || !in_field(player)) continue;
      sum = {sum.position + player.position, sum.velocity + player.velocity};
      ++count;
    }
    return {sum.position / std::max(count, 1.0), sum.velocity / std::max(count, 1.0)};
  }
};

}  // namespace understudy::eleven
