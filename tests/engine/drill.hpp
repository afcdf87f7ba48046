#pragma once

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include "engine/play/stage.hpp"
#include "engine/play/trace.hpp"

namespace understudy::test {

using Path = std::vector<Vec2>;

inline Catch::Approx about(double value, double margin = 0.05) {
  return Catch::Approx(value).margin(margin);
}

inline WrittenRule route(Path path, double speed = 100) {
  return {"route", {{"path", std::move(path)}, {"speed", speed}}};
}

inline WrittenRule against(std::string type, std::string target,
                           decltype(WrittenRule::settings) settings = {}) {
  settings["target"] = std::move(target);
  return {std::move(type), std::move(settings)};
}

inline Assignment runner(std::string name, int team, Vec2 at, std::vector<WrittenStep> steps = {}) {
  return {.name = std::move(name), .team = team, .at = at, .forty = 5, .steps = std::move(steps)};
}

/// A few football players around a ball at the origin, with no referee, seen in yards. Their bodies have
/// round numbers: with a 40-yard time of five seconds, one gains 5 yd/s each second up to 10 yd/s, and
/// sheds 10.
struct Drill {
  explicit Drill(std::vector<Assignment> players, bool collisions = false)
      : Drill(Play{.collisions = collisions, .referee = false, .players = std::move(players)}, 1) {}
  Drill(const Play& play, std::uint64_t seed) : world(stage(play, seed)) {
    for (PlayerId id = 0; Player& player : world.players) {
      player.top_speed = 40 * metres_per_yard / (play.players[id++].forty.value_or(5) - 1);
      player.acceleration = player.top_speed / 2;
      player.grip = player.stiffness = 2;
    }
  }

  Drill& until(double time) {
    run_for(game_named("football"), world, time - world.time);
    return *this;
  }
  Drill& tick() { return until(world.time + 0.02); }

  Vec2 at(PlayerId player = 0) const { return world.players[player].position / metres_per_yard; }
  Vec2 velocity(PlayerId player = 0) const { return world.players[player].velocity / metres_per_yard; }
  double speed(PlayerId player = 0) const { return glm::length(velocity(player)); }
  double gap() const { return glm::distance(at(0), at(1)); }
  std::string rule(PlayerId player = 0) const { return std::string(world.orders[player].rule_name()); }

  /// The least distance between the first two players from now until the time.
  double least_gap_until(double time) {
    double least = gap();
    while (world.time < time) least = std::min(least, tick().gap());
    return least;
  }

  World world;
};

}  // namespace understudy::test
