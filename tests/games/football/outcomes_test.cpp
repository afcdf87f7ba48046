#include <algorithm>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "engine/engine.hpp"
#include "engine/play/spread.hpp"
#include "engine/rules/target.hpp"
#include "games/football/written.hpp"
#include "tests/engine/drill.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using football::hold;
using football::wait_for;
using Names = std::vector<std::string>;

Assignment as(std::string role, Assignment player) {
  player.role = std::move(role);
  return player;
}

Assignment passer(const std::string& receiver, decltype(WrittenRule::settings) settings = {}) {
  settings.try_emplace("after", 0.0);
  return as("QB", runner("QB", 0, {-5, 0}, {{against("throw", receiver, std::move(settings))}}));
}

Play scrimmage(std::vector<Assignment> players, Names carriers = {}, double spot = 50) {
  return {.ball = {.at = {spot, 26}, .carriers = std::move(carriers)}, .players = std::move(players)};
}

/// The quarterback hands off at once to a back who runs the path.
Play carry(Path path, std::vector<Assignment> others = {}, double spot = 50) {
  others.insert(others.begin(), {as("QB", runner("QB", 0, {-5, -1})),
                                 as("RB", runner("RB", 0, {-7, 0}, {{route(std::move(path))}}))});
  return scrimmage(std::move(others), {"QB", "RB"}, spot);
}

struct Played {
  explicit Played(const Play& play, std::uint64_t seed = 1)
      : world(stage(play, seed)), outcome(play_out(game_named("football"), world, play.seconds)) {}

  Names events() const {
    Names names(world.events.size());
    std::ranges::transform(world.events, names.begin(), &Event::name);
    return names;
  }

  World world;
  understudy::Outcome outcome;
};

TEST_CASE("a back whom nobody stops runs through the end of his route, and scores") {
  const Played run(carry({{10, 0}}));
  CHECK(run.events() == Names{"snap", "handoff", "touchdown", "whistle"});
  CHECK(run.outcome.result == "run");
  CHECK(run.outcome.scored);
  CHECK(run.outcome.gained == about(60));
  CHECK(run.outcome.player == 1);
  // 67 yd from a standing start, with no pause.
  const Player& back = run.world.players[1];
  const double speed = 0.93 * back.top_speed;
  CHECK(run.outcome.seconds == about(67 * metres_per_yard / speed + speed / back.acceleration / 2, 0.1));
}

TEST_CASE("a run that leaves the field ends where it crossed the sideline") {
  const Played run(carry({{4, 0}, {12, 0}, {12, 40}}));
  CHECK(run.events() == Names{"snap", "handoff", "out_of_bounds", "whistle"});
  CHECK(run.outcome.gained == about(5, 0.5));
  CHECK_FALSE(run.outcome.scored);
}

TEST_CASE("a tackle stops everyone, and a heavier back breaks more of them") {
  Play play = carry({{60, 0}}, {as("LB", runner("LB", 1, {6, 0}, {{hold(60)}}))});
  const auto tackles = [&] { return 200 - spread_of(play, 200).scores(); };
  const std::size_t of_a_usual_back = tackles();
  CHECK(of_a_usual_back > 150);
  CHECK(of_a_usual_back < 200);

  Played run(play);
  REQUIRE(run.events() == Names{"snap", "handoff", "tackle", "whistle"});
  CHECK(run.world.events[2].player == 2);
  // He is met short of the defender at 6 yd, and falls well past him.
  CHECK(run.outcome.gained == about(9, 1));
  run_for(game_named("football"), run.world, 2);
  for (const Player& player : run.world.players) CHECK(player.velocity == Vec2{});

  play.players[1].weight = 900;
  CHECK(tackles() < of_a_usual_back - 20);
}

TEST_CASE("a runner with no route left goes round a defender") {
  const Assignment post = as("DL", runner("DL", 1, {8, 0}, {{hold(60)}}));
  CHECK(spread_of(carry({{4, 0}}, {post}), 20).scores() == 20);
}

TEST_CASE("a quarterback who is caught behind the line is sacked, and a back is not") {
  const std::string role = GENERATE("QB", "RB");
  const Played play(scrimmage({as(role, runner("A", 0, {-6, 0})),
                               as("DL", runner("DL", 1, {1, 0}, {{against("pursue", "carrier")}}))},
                              {"A"}));
  CHECK(play.outcome.result == (role == "QB" ? "sack" : "run"));
  CHECK(play.world.time_of("sack").has_value() == (role == "QB"));
  CHECK(play.outcome.gained == about(-6, 0.5));
}

TEST_CASE("a pass rises, leads its receiver, and is his from the throw") {
  const Game& game = game_named("football");
  World world = stage(
      scrimmage({passer("X", {{"after", 2.0}}), as("WR", runner("X", 0, {0, 10}, {{route({{55, 0}})}}))}));
  CHECK(Target{"carrier"}.find(world)->player == 0);
  while (!world.time_of("pass") && world.time < 3) step(game, world);
  REQUIRE(world.ball.landing);
  CHECK(world.time == about(2));
  CHECK(world.ball.landing->point.x > world.players[1].position.x + 8);
  CHECK(Target{"carrier"}.find(world)->player == 1);

  double highest = 0;
  for (; world.ball.landing; step(game, world)) highest = std::max(highest, world.ball.position.z);
  CHECK(highest > 3);
  CHECK(world.ball.holder == 1);
  const understudy::Outcome outcome = play_out(game, world, 5);
  CHECK(outcome.result == "completion");
  CHECK(outcome.scored);
}

TEST_CASE("the nearer a defender, the fewer passes are caught, and only he can intercept one") {
  const auto spread_with_defender_at = [](Vec2 at) {
    return spread_of(scrimmage({passer("X", {{"room", -50.0}}), as("WR", runner("X", 0, {10, 5})),
                                as("DB", runner("CB", 1, at, {{hold(60)}}))}),
                     400);
  };
  const Spread open = spread_with_defender_at({10, -20});
  const Spread covered = spread_with_defender_at({10, 5.9});
  CHECK(open.count("completion") > 350);
  CHECK(open.count("incompletion") > 0);
  CHECK(open.count("interception") == 0);
  CHECK(covered.count("completion") < 280);
  CHECK(covered.count("interception") > 0);
  CHECK(covered.count("interception") < covered.count("incompletion"));
}

TEST_CASE("a passer goes on to his second read, and with nobody open throws the ball away") {
  Play play = scrimmage({passer("X", {{"second", "Z"}}), as("WR", runner("X", 0, {10, 8})),
                         as("WR", runner("Z", 0, {10, -8})), as("DB", runner("CB", 1, {9, 8}))});
  const Played second(play);
  CHECK(second.outcome.player == 2);
  CHECK(second.world.time_of("pass").value() == about(0.45, 0.1));

  play.players[0] = passer("X", {{"hold", 1.0}});
  play.players[1].at = {40, 8};
  play.players[3].at = {40, 9};
  const Played away(play);
  CHECK(away.events() == Names{"snap", "pass", "incompletion", "whistle"});
  CHECK(away.outcome.player == std::nullopt);
  CHECK(away.outcome.gained == 0);
}

TEST_CASE("nobody throws from beyond the line, or to an opponent") {
  Play play = scrimmage({passer("X"), as("WR", runner("X", 0, {10, 8})), runner("CB", 1, {50, -20})});
  play.players[0].at = {1, 0};
  CHECK_FALSE(Played(play).world.time_of("pass"));
  play.players[0] = passer("CB");
  CHECK_THROWS_WITH(stage(play), ContainsSubstring("player 'QB'") && ContainsSubstring("not his team-mate"));
}

TEST_CASE("a rule can wait for any event, even one that ends the play") {
  const Play pass = scrimmage({passer("X"), as("WR", runner("X", 0, {8, 5}))}, {}, 95);
  Play thrown_away = pass;
  thrown_away.players[0] = passer("X", {{"hold", 0.0}});
  thrown_away.players[1].at = {-75, 5};
  const Play tackled = carry({{60, 0}}, {as("LB", runner("LB", 1, {6, 0}, {{hold(60)}}))});
  const std::vector<std::pair<std::string, Play>> cases{
      {"pass", pass},       {"catch", pass},
      {"touchdown", pass},  {"incompletion", thrown_away},
      {"handoff", tackled}, {"tackle", tackled},
      {"whistle", tackled}, {"out_of_bounds", carry({{4, 0}, {4, 40}})}};
  for (auto [event, play] : cases) {
    CAPTURE(event);
    play.players.push_back(as("OL", runner("Waiter", 0, {-20, -20}, {{wait_for(event)}, {route({{5, 0}})}})));
    World world = stage(play);
    while (!world.time_of(event) && world.time < 10) step(game_named("football"), world);
    REQUIRE(world.time_of(event));
    CHECK(world.players.back().position == world.players.back().lineup);
    run_for(game_named("football"), world, 0.2);
    CHECK(world.players.back().velocity.x > 0.4);
  }
}

TEST_CASE("a step that follows a route takes the runner on from it") {
  Play play = carry({{8, 0}});
  play.players[1].steps.push_back({route({{10, -40}})});
  CHECK(Played(play).world.time_of("out_of_bounds"));
}

TEST_CASE("a defender leaves his man for the runner, unless the play has no referee") {
  Play play =
      carry({{30, 0}}, {as("WR", runner("X", 0, {0, 8})),
                        as("DB", runner("CB", 1, {12, 8}, {{against("cover", "X", {{"distance", 12.0}})}}))});
  CHECK(spread_of(play, 20).scores() < 10);
  play.referee = false;
  const Played run(play);
  CHECK(run.events() == Names{"snap", "handoff"});
  CHECK(run.outcome.result == Spread::unfinished);
  CHECK(glm::distance(run.world.players[3].position, run.world.players[3].lineup) < 0.1);
  CHECK_THROWS_WITH(spread_of(play, 1), ContainsSubstring("no referee"));
}

TEST_CASE("each run of a spread can be played again, and another seed gives other runs") {
  const Play play = carry({{10, 0}}, {as("LB", runner("LB", 1, {6, 2})), as("DB", runner("FS", 1, {15, 0}))});
  const Spread spread = spread_of(play, 30, 7);
  World again = varied(stage(play, 7), 7, 12);
  CHECK(play_out(game_named("football"), again, play.seconds) == spread.outcomes[12]);
  CHECK(spread_of(play, 30, 8).outcomes != spread.outcomes);
  CHECK(spread.gain_at(0) < spread.gain_at(1));
  CHECK_THROWS(spread_of(play, 0));
}

TEST_CASE("a spread sums up its outcomes") {
  const Spread spread{{{.result = "sack", .gained = -6},
                       {.result = "completion", .gained = 30, .scored = true},
                       {.result = "completion", .gained = 6}}};
  CHECK(spread.results() == decltype(spread.results()){{"completion", 2}, {"sack", 1}});
  CHECK(spread.scores() == 1);
  CHECK(spread.mean_gain() == 10);
  CHECK(spread.gain_at(0.5) == 6);
  // The variance is (256 + 400 + 16) / 2.
  CHECK(spread.interval()[1] == about(10 + 1.96 * std::sqrt(336.0 / 3), 1e-9));
}

}  // namespace
}  // namespace understudy::test
