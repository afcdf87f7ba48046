#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "games/soccer/state.hpp"
#include "tests/games/soccer/support.hpp"

using namespace understudy;
using namespace understudy::soccer;
using Catch::Approx;
using test::play_for;
using test::soccer_game;

namespace {

/// Nobody has a rule, so everyone stands.
World idle_world(std::uint64_t seed = 1) {
  return kick_off_world(seed);
}

void put_at_ball(World& world, PlayerId player, Vec2 heading) {
  world.players[player].heading = heading;
  world.players[player].position = Vec2(world.ball.position) - heading * 0.5;
}

void strike(World& world, std::initializer_list<PlayerId> players, Kick::Kind kick, Vec2 aim) {
  std::vector<Intent> intents(world.players.size());
  for (const PlayerId player : players) intents[player].strike = {kick, turned_for(team_of(player), aim)};
  apply_intents(soccer_game(), world, intents);
}

}  // namespace

TEST_CASE("soccer: the ball rolls as the book's does") {
  const auto [force, carry] =
      GENERATE(std::pair(6.0, 1197.0), std::pair(3.0, 298.5), std::pair(1.5, 74.25), std::pair(0.8, 20.9));
  Ball ball{.velocity = {0, force * pixel_per_tick, 0}};
  double rolled = 0;
  for (int tick = 0; tick < 500; ++tick) {
    roll(ball);
    rolled += glm::length(ball.velocity) * tick_length;
    REQUIRE(on_pitch(Vec2(ball.position)));
  }
  CHECK(rolled / pixel == Approx(carry).margin(0.05));
}

TEST_CASE("soccer: travel times, reach and regions have the book's values") {
  const double pass = 3 * pixel_per_tick;
  CHECK(*travel_time(120 * pixel, pass) * 60 == Approx(45.1).margin(0.05));
  CHECK(*travel_time(200 * pixel, pass) * 60 == Approx(84.5).margin(0.05));
  CHECK_FALSE(travel_time(301 * pixel, pass));
  CHECK(region_centre(17) / pixel == Vec2(-275, 120));
  CHECK(region_centre(3) / pixel == Vec2(165, -120));

  View view(idle_world(), 0);
  view.opponents.fill({-1, 0});
  const Lane lane{Kick::pass, {}, {200 * pixel, 0}};
  CHECK(view.clearance(lane) == View::wide_open);
  view.opponents[1] = Vec2(100, 80) * pixel;
  CHECK(view.clearance(lane) / pixel == Approx(80 - 73.7).margin(0.05));
  view.opponents[1] = Vec2(210, 0) * pixel;
  CHECK(view.clearance(lane) > 0);
  CHECK(view.clearance({Kick::pass, {}, lane.to, 1, Vec2(200, 30) * pixel}) / pixel == Approx(-20));
}

TEST_CASE("soccer: a ball's predicted path matches its roll, rebound included") {
  Ball ball{.position = {15, 6, 0}, .velocity = {7, 7, 0}};
  const BallPath path{Vec2(ball.position), Vec2(ball.velocity)};
  for (int tick = 0; tick < 300; ++tick) roll(ball);
  CHECK(glm::distance(path.end(), Vec2(ball.position)) < 0.15);
  const Vec2 runner{10, 0};
  const double time = path.meeting_time(runner);
  CHECK(glm::distance(path.after(time), runner) == Approx(player_radius + running_speed * time).margin(0.4));
}

TEST_CASE("soccer: a player arrives at his point, even one straight behind him") {
  World world = idle_world();
  std::vector<Intent> intents(world.players.size());
  world.players[1].heading = {1, 0};
  intents[1].destination = world.players[1].position - Vec2(3, 0);
  for (int tick = 0; tick < 90; ++tick) apply_intents(soccer_game(), world, intents);
  CHECK(glm::distance(world.players[1].position, *intents[1].destination) < 0.4);
  CHECK(glm::length(world.players[1].velocity) < 0.1);
}

TEST_CASE("soccer: the body owns the kick's range, facing, timer and force") {
  World world = idle_world();
  strike(world, {1}, Kick::shot, goal_centre);
  CHECK_FALSE(referee_of(world).touch);

  put_at_ball(world, 1, {1, 0});
  world.players[1].heading = {-1, 0};
  CHECK_FALSE(can_kick(world, 1));
  world.players[1].heading = {1, 0};
  REQUIRE(can_kick(world, 1));
  CHECK(decides(world, 1));
  CHECK_FALSE(decides(world, 2));

  SECTION("declining uses up the timer") {
    play_for(world, 1.0 / 60);
    CHECK_FALSE(can_kick(world, 1));
  }
  SECTION("a dribble stops at its point, and gives control") {
    strike(world, {1}, Kick::dribble, {2, 0});
    CHECK(referee_of(world).in_control(0));
    play_for(world, 3);
    CHECK(world.ball.position.x == Approx(2).margin(0.05));
  }
}

TEST_CASE("soccer: two kicks on one tick favour neither side") {
  int first = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    World world = idle_world(seed);
    put_at_ball(world, 1, {1, 0});
    put_at_ball(world, 6, {-1, 0});
    strike(world, {1, 6}, Kick::dribble, {3, 0});
    first += referee_of(world).in_control(0) ? 1 : 0;
  }
  CHECK(first == Approx(200).margin(30));
}

TEST_CASE("soccer: a goal stops play until everyone is back, or is put back") {
  World world = idle_world();
  world.ball = {.position = {19, 2.5, 0}, .velocity = {10, 0, 0}};
  world.players[1].position = {0.5, 0};
  play_for(world, 1);
  CHECK(soccer_game().statistics(world, 0).goals == 1);
  CHECK(referee_of(world).stopped);
  CHECK(world.ball.position == Vec3{});
  CHECK_FALSE(can_kick(world, 1));
  play_for(world, 7);
  CHECK_FALSE(referee_of(world).stopped);
  CHECK(world.players[1].position == world.players[1].lineup);
}

TEST_CASE("soccer: a ball wide of the posts rebounds") {
  World world = idle_world();
  world.ball = {.position = {19, 3.5, 0}, .velocity = {10, 0, 0}};
  play_for(world, 0.5);
  CHECK(world.ball.velocity.x < 0);
  CHECK_FALSE(world.time_of("goal"));
}

TEST_CASE("soccer: the referee restarts a stall, a keeper who never lets go, and a ball off the pitch") {
  World world = idle_world();
  std::string expected = "stall";
  SECTION("nobody plays") {}
  SECTION("the keeper holds") {
    world.ball.position = Vec3(world.players[keeper].position, 0);
    put_at_ball(world, 6, {-1, 0});
    play_for(world, 1);
    CHECK(world.ball.holder == keeper);
    CHECK_FALSE(can_kick(world, 6));
  }
  SECTION("the ball is out") {
    world.ball.position = {0, 30, 0};
    expected = "out";
  }
  play_for(world, 9);
  CHECK(world.time_of(expected));
  CHECK(world.ball.position == Vec3{});
  CHECK_FALSE(world.ball.holder);
}

TEST_CASE("soccer: a copied world plays on exactly as the original") {
  World world = soccer_game().reset(3);
  play_for(world, 20);
  World copy = world;
  play_for(world, 40);
  play_for(copy, 40);
  CHECK(copy.ball.position == world.ball.position);
  CHECK(soccer_game().statistics(copy, 1) == soccer_game().statistics(world, 1));
}
