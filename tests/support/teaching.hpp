#pragma once

#include <functional>

#include <catch2/catch_test_macros.hpp>

#include "core/episode.hpp"
#include "core/random.hpp"
#include "core/situation.hpp"

namespace understudy::test {

template <class T>
T ok(Result<T> result) {
  if (!result) FAIL(result.error().message);
  return *std::move(result);
}

inline void ok(const Status& status) {
  if (!status) FAIL(status.error().message);
}

/// The message of a Result or Status that must have failed.
std::string failure(const auto& result) {
  REQUIRE_FALSE(result);
  return result.error().message;
}

inline float between(Random& random, double low, double high) {
  return static_cast<float>(random.uniform(low, high));
}

/// Fills in one step of an episode. The situation keeps the values of the step before.
using Script = std::function<void(int step, Random& random, Situation& situation, Action& action)>;

inline Recording scripted(const Schema& schema, int episodes, int steps, const Script& script,
                          std::uint64_t seed = 1, const std::string& name = "lesson") {
  Recording recording{schema};
  Random random(seed);
  for (int number = 0; number < episodes; ++number) {
    Episode& episode = recording.episodes.emplace_back(Episode{std::to_string(number), name});
    Situation situation(schema);
    for (int step = 0; step < steps; ++step) {
      Action action(schema);
      script(step, random, situation, action);
      episode.samples.push_back({0.1 * step, situation.values(), action.values()});
    }
  }
  return recording;
}

/// A sensor and an actuator of every kind.
inline Schema everything() {
  return ok(Schema::make({
      .sensors = {Sensor::position("me"), Sensor::number("fuel").made_optional(), Sensor::flag("armed"),
                  Sensor::entities("foes", {Sensor::position("at"), Sensor::number("health")}),
                  Sensor::category("wall", {"none", "left", "right"}), Sensor::vector("wind", 3),
                  Sensor::array("rays", 2), Sensor::entities("coins", {Sensor::vector("offset")})},
      .actuators = {Actuator::button("fire").when("armed"),
                    Actuator::category("turn", {"straight", "left", "right"}), Actuator::number("lean"),
                    Actuator::vector("push"), Actuator::point("go"), Actuator::target("aim", "foes")},
      .origin = "me",
      .mirror = Symmetry{.axis = 1,
                         .about = 5,
                         .negate = {"lean", "rays[1]"},
                         .swap = {{"wall.left", "wall.right"}, {"turn.left", "turn.right"}}},
      .zoom = {"armed"},
  }));
}

/// A teacher for `everything`.
inline void do_everything(int /*step*/, Random& random, Situation& seen, Action& done) {
  const auto any = [&] { return between(random, 0, 10); };
  const float x = any();
  const float y = any();
  const float wind = any() - 5;
  seen.clear();
  seen.set("me", {x, y})
      .set("armed", x > 5 ? 1 : 0)
      .set("wind", {0, wind, 0})
      .set("rays", {any(), any() - 5});
  seen.choose("wall", y < 2 ? "left" : y > 8 ? "right" : "none");
  if (random.chance(0.5)) seen.set("fuel", any());
  float weakest = 10;
  for (std::size_t foe = 0, foes = random.below(4); foe < foes; ++foe) {
    const Values row{any(), any(), any()};
    seen.add("foes", row);
    if (row[2] >= weakest) continue;
    weakest = row[2];
    done.set("aim", static_cast<float>(foe)).set("go", {row[0], row[1]});
  }
  if (random.chance(0.5)) seen.add("coins", {any(), any() - 5});
  done.set("fire", x > 7 ? 1 : 0).set("lean", wind / 5).set("push", {x / 10, -wind});
  done.choose("turn", y < 2 ? "right" : y > 8 ? "left" : "straight");
}

}  // namespace understudy::test
