#include <algorithm>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "common/refusal.hpp"
#include "engine/engine.hpp"
#include "engine/play/trace.hpp"
#include "engine/team/casting.hpp"
#include "render/picture.hpp"

// What every registered game must do.
namespace understudy {
namespace {

std::vector<double> motion_of(const World& world) {
  std::vector<double> numbers{world.time, world.ball.position.x, world.ball.position.y,
                              world.ball.position.z};
  for (const Player& player : world.players) {
    numbers.insert(numbers.end(),
                   {player.position.x, player.position.y, player.velocity.x, player.velocity.y});
  }
  return numbers;
}

std::vector<double> played(const Game& game, World world, double seconds) {
  run_for(game, world, seconds);
  return motion_of(world);
}

std::string problem_in(const Status& status) {
  return status ? "" : status.error().message;
}

/// A game may refuse a player whom only its script can play, such as a keeper.
bool senses(const Game& game, const World& world, PlayerId player, Situation& situation) {
  try {
    game.sense(world, player, situation);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

TEST_CASE("every game") {
  const Game& game = *GENERATE(from_range(games()));
  CAPTURE(game.name());
  World world = game.reset(1);
  REQUIRE(world.orders.size() == world.players.size());

  SECTION("gives one result for one seed, and another for another") {
    CHECK(played(game, world, 5) == played(game, game.reset(1), 5));
    CHECK(played(game, world, 5) != played(game, game.reset(2), 5));
  }

  SECTION("plays on from a copy as from the original") {
    run_for(game, world, 1.3);
    const World copy = world;
    run_for(game, world, 4);
    CHECK(played(game, copy, 4) == motion_of(world));
    CHECK(motion_of(copy) != motion_of(world));
  }

  SECTION("senses valid situations, and lets players decide") {
    Situation situation(game.schema());
    int decisions = 0;
    for (; world.time < 5; step(game, world)) {
      for (PlayerId player = 0; player < world.players.size(); ++player) {
        if (!game.decides(world, player) || !senses(game, world, player, situation)) continue;
        ++decisions;
        if (const Status status = situation.check(); !status) FAIL(status.error().message);
      }
    }
    CHECK(decisions > 50);
  }

  SECTION("takes the rest action as doing nothing") {
    for (PlayerId player = 0; player < world.players.size(); ++player) {
      const Intent intent = game.intent_of(Action(game.schema()), world, player);
      CHECK_FALSE((intent.strike || intent.placement || intent.destination));
      CHECK(intent.acceleration.value_or(Vec2{}) == Vec2{});
    }
  }

  SECTION("records a valid, repeatable lesson from each teacher") {
    REQUIRE_FALSE(game.teachers().empty());
    for (const std::string& teacher : game.teachers()) {
      CAPTURE(teacher);
      MemorySink sink(game.schema());
      MemorySink again(game.schema());
      double done = 0;
      game.record({teacher, 0.25, 3}, sink, [&](double share) { done = share; });
      game.record({teacher, 0.25, 3}, again, {});
      CHECK(problem_in(sink.recording.check()).empty());
      CHECK(sink.recording.sample_count() > 100);
      CHECK((sink.recording == again.recording));
      CHECK(done > 0.9);
    }
  }

  SECTION("draws every player on its field, and keeps the ball in a frame that moves smoothly") {
    const Scene scene = picture_of(game, world);
    for (const Player& player : world.players) {
      CHECK(game.artist().field(screen_palette).bounds.holds(player.position));
      CHECK(std::ranges::any_of(scene.shapes, [&](const Shape& shape) {
        return std::holds_alternative<Disc>(shape) && std::get<Disc>(shape).centre == player.position;
      }));
    }
    while (world.time < 5) {
      const Box before = game.artist().framing(world);
      step(game, world);
      const Box frame = game.artist().framing(world);
      if (!frame.holds(world.ball.position) || glm::distance(frame.low, before.low) > 1) FAIL(world.time);
    }
    CHECK(picture_of(game, world, {.overlays = true}).shapes.size() > picture_of(game, world).shapes.size());
  }

  SECTION("puts what a player sensed back on the field") {
    run_for(game, world, 2);
    REQUIRE(game_with(game.schema(), {{"game", game.info.name}}) == &game);
    Situation situation(game.schema());
    for (PlayerId player = 0; player < world.players.size(); ++player) {
      if (!senses(game, world, player, situation)) continue;
      const World glimpse = game.artist().glimpse(situation);
      const Vec2 self = glimpse.players.at(0).position;
      // The frame may be turned, so distances are what must agree.
      const auto as_far = [&](Vec2 seen, Vec2 real) {
        return std::abs(glm::distance(seen, self) - glm::distance(real, world.players[player].position)) <
               1e-3;
      };
      CHECK(as_far(glimpse.ball.position, world.ball.position));
      CHECK(glimpse.players.size() >= (game.info.maps != nullptr
                                           ? members_of(world, 0).size()
                                           : std::min<std::size_t>(10, world.players.size())));
      for (const Player& seen : glimpse.players) {
        const bool mate = seen.team == glimpse.players[0].team;
        CHECK(std::ranges::any_of(world.players, [&](const Player& real) {
          return as_far(seen.position, real.position) && mate == (real.team == world.players[player].team);
        }));
      }
    }
  }

  SECTION("refuses an unknown teacher") {
    MemorySink sink(game.schema());
    CHECK_THROWS(game.record({"nobody", 0.1, 1}, sink, {}));
  }
}

}  // namespace
}  // namespace understudy
