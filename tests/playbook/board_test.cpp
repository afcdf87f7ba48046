#include "playbook/editing/board.hpp"

#include <catch2/catch_test_macros.hpp>

#include "engine/play/file.hpp"
#include "engine/play/passes.hpp"
#include "playbook/editing/assignments.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/editing/notation.hpp"
#include "tests/playbook/support.hpp"

namespace understudy::test {
namespace {

using Names = std::vector<std::string>;

Play drill(const std::string& name) {
  return open_play(project_file("examples/drills/" + name + ".play.json"));
}

/// Where each pass was taken, in order.
Polyline receptions_in(const Rehearsal& run) {
  Polyline places;
  for (std::size_t tick = 1; tick <= run.last_tick(); ++tick) {
    const std::optional<PlayerId> holder = run.ball(tick).holder;
    if (holder && !run.ball(tick - 1).holder) places.push_back(run.pose(*holder, tick).position);
  }
  return places;
}

Play board_with(const std::vector<std::pair<int, Vec2>>& players) {
  Play play = new_play("soccer-11");
  for (const auto& [team, at] : players) play = with_player(play, team, "MF", at);
  return play;
}

Play with_kick(const Play& play, PlayerId from, const char* rule, const std::string& to) {
  return with_target(Rehearsal(play), {from}, rule_type(rule), to);
}

TEST_CASE("in a stored rondo they hold their spots, and the arrows form a square") {
  const Rehearsal run(load_play(shared_data("../cases/plays/rondo.play.json")));
  CHECK(events_in(run) == Names{"pass red5", "pass red3", "pass red2", "pass red4"});
  for (PlayerId player = 1; player < 5; ++player) {
    for (const Vec2 place : run.path(player, 0, run.last_tick()))
      REQUIRE(glm::distance(place, place_of(run.play(), player)) < 0.5);
  }
  const PassChain chain(run.play());
  REQUIRE(chain.kicks.size() == 4);
  for (std::size_t side = 0; side < 4; ++side) {
    const DrawnKick &one = chain.kicks[side], &next = chain.kicks[(side + 1) % 4];
    CHECK(one.end == next.start);
    CHECK(std::abs(glm::dot(one.end - one.start, next.end - next.start)) < 1e-6);
  }
}

TEST_CASE("a stored corner is delivered, and met in front of goal") {
  const Rehearsal run(load_play(shared_data("../cases/plays/corner.play.json")));
  CHECK(events_in(run) == Names{"pass red3", "shot red2", "goal red2"});
  const Vec2 met = receptions_in(run).at(0);
  CHECK(glm::distance(met, run.ball(0).lineup) > 12);
  CHECK(glm::distance(met, drawn_courses(run.play(), 1)[0].back()) < 2);
}

TEST_CASE("a Simple Soccer play stays one if it needs that game, or was saved as one") {
  Play play = new_play("soccer");
  play.players[1].steps = {{{"pass", {{"target", "red3"}}}}};
  CHECK(parse_play(text_of(play)) == play);
  std::string earlier = text_of(play);
  earlier.replace(earlier.find("\"version\": 5"), 12, "\"version\": 2");
  CHECK(parse_play(earlier).game == "soccer-11");
  play.players[2].steps = {{{"learned", {{"policy", "mine.policy"}}}}};
  CHECK_THAT(text_of(play), ContainsSubstring("\"version\": 2"));
  CHECK(parse_play(text_of(play)) == play);
}

TEST_CASE("every standard drill runs as it is drawn") {
  std::size_t drills = 0;
  for (const Library::Entry& entry : Library::shipped().entries) {
    if (entry.play.game != "soccer-11" || entry.is_formation()) continue;
    INFO(entry.play.name);
    ++drills;
    const Rehearsal run(entry.play);
    const PassChain chain(entry.play);
    Names drawn;
    Polyline ends;
    for (const DrawnKick& kick : chain.kicks) {
      const std::string& name = entry.play.players[kick.from].name;
      drawn.push_back((kick.to ? "pass " : "shot ") + name);
      kick.to ? ends.push_back(kick.end) : drawn.push_back("goal " + name);
    }
    CHECK(events_in(run) == drawn);
    check_near(receptions_in(run), ends, 2.5);
    CHECK(run.time_of(run.last_tick()) < 15);
    CHECK(parse_play(text_of(entry.play)) == entry.play);
  }
  CHECK(drills >= 12);
}

TEST_CASE("the plan shows what was drawn, even where live defenders win the ball") {
  Play play =
      with_kick(board_with({{0, {-10, 0}}, {0, {10, 0}}, {0, {10, 15}}, {1, {2, 0}}}), 0, "pass", "3");
  play = with_kick(play, 1, "pass", "4");
  play.players[3].steps = {{{"shape"}}};
  const Rehearsal passive(play);
  CHECK(events_in(passive) == Names{"pass 2", "pass 3"});
  play.board.live = true;
  const Rehearsal live(play);
  CHECK(events_in(live) == Names{"pass 2", "interception D2"});
  CHECK(diagram_of(live).shapes.size() == diagram_of(passive).shapes.size());
  play.players[0].steps[0][0].type = "loft";
  CHECK(events_in(Rehearsal(play)) == Names{"pass 2", "pass 3"});
}

TEST_CASE("offside is judged as the ball is played, and not from a corner") {
  Play play =
      with_kick(board_with({{0, {10, 0}}, {0, {32, 10}}, {1, {30, 0}}, {1, {50, 0}}}), 0, "pass", "3");
  CHECK(events_in(Rehearsal(play)) == Names{"pass 2"});
  play.board.offside = true;
  CHECK(events_in(Rehearsal(play)) == Names{"pass 2", "offside 3"});
  CHECK(events_in(Rehearsal(with_restart(play, "corner"))) == Names{"pass 2"});
  play = with_player_at(play, 1, {24, 10});
  play.players[1].steps = {{{"run", {{"path", Polyline{{10, 0}}}}}}};
  const Rehearsal timed(play);
  CHECK(events_in(timed) == Names{"pass 2"});
  CHECK(receptions_in(timed).at(0).x > 32);
}

TEST_CASE("a set piece puts the ball on its spot with its taker, and opponents at their distance") {
  Play play = with_kick(board_with({{0, {30, -20}}, {0, {45, 0}}, {1, {50, -31}}}), 0, "cross", "3");
  play = with_restart(play, "corner");
  CHECK(glm::distance(play.ball.at, Vec2(52.5, -34)) < 1);
  CHECK(glm::length(play.players[0].at) < at_his_feet);
  CHECK(place_of(play, 1) == Vec2(45, 0));
  CHECK(glm::length(play.players[2].at) > 9.14);
  const Rehearsal run(play);
  CHECK(run.ball(run.tick_at(run.events().at(0).time + 1)).position.z > 3);
}

TEST_CASE("a pass into space sends the nearest team-mate, and a neutral plays for either side") {
  const Play play = board_with({{1, {0, 0}}, {1, {-20, 20}}, {neutrals, {10, 5}}, {0, {14, 14}}});
  const Rehearsal run(with_kick_into_space(Rehearsal(play), {0}, rule_type("pass"), {15, 15}));
  CHECK(job_of(run.play(), 2) == "Run 11 m left, then receive from D2");
  check_near(receptions_in(run), {{15, 15}}, 2);
  CHECK_THROWS_WITH(with_kick(play, 0, "pass", "2"), ContainsSubstring("team-mates"));
}

TEST_CASE("defenders press the ball, stay with their men, and slide as one") {
  const Rehearsal shape(drill("back-four-shape"));
  const std::size_t end = shape.last_tick();
  const auto at = [&](const char* name, std::size_t tick) {
    return shape.pose(*player_called(shape.play(), name), tick).position;
  };
  CHECK(at("D4", end).y < at("D4", 0).y - 10);
  CHECK(glm::distance(at("D4", end) - at("D3", end), at("D4", 0) - at("D3", 0)) < 0.5);
  const auto gap = [&](std::size_t tick) { return glm::distance(at("D6", tick), at("3", tick)); };
  CHECK(gap(shape.tick_at(1)) < gap(0) - 2);
  const Rehearsal corner(drill("corner-near-post"));
  const auto last = [&](const char* name) {
    return corner.pose(*player_called(corner.play(), name), corner.last_tick()).position;
  };
  CHECK(glm::distance(last("D5"), last("5")) < 3.5);
  CHECK(last("D5").x > last("5").x);
}

TEST_CASE("a formation suits either side and any pitch, and a smaller pitch keeps everyone on it") {
  const Play formation = open_play(project_file("examples/drills/formations/4-3-3.play.json"));
  Play play = with_formation(new_play("soccer-11"), formation);
  play = with_pitch(with_mark(play, "cone", {40, 30}, {40, 30}), {55, 37}, true);
  play = with_formation(play, fitted_to(play, 1, formation));
  REQUIRE(play.players.size() == 22);
  CHECK(foul_in(play).empty());
  for (PlayerId player = 0; player < 11; ++player) {
    CHECK(Box{{-27.5, -18.5}, {0, 18.5}}.holds(place_of(play, player)));
    CHECK(glm::distance(place_of(play, player + 11), -place_of(play, player)) < 0.01);
  }
  CHECK(play.board.marks[0].at.x < 27.5);
  CHECK(foul_in(with_player(play, neutrals, "MF", {})).empty());
  CHECK_THAT(foul_in(with_player(play, 0, "MF", {})), ContainsSubstring("12 players"));
}

TEST_CASE("each game offers only its own rules") {
  const auto offered = [](const char* game, const char* rule) {
    return std::ranges::count(rules_on_offer(new_play(game)), &rule_type(rule)) > 0;
  };
  for (const char* rule : {"block", "zone", "throw", "leverage"})
    CHECK((offered("football", rule) && !offered("soccer-11", rule) && !offered("soccer", rule)));
  for (const char* rule : {"pass", "cross", "press"})
    CHECK((offered("soccer-11", rule) && !offered("football", rule)));
}

TEST_CASE("a bad board is refused with its place") {
  const auto refusal = [](const std::string& from, const std::string& to, const char* words) {
    std::string text = text_of(drill("wall-pass"));
    CHECK_THROWS_WITH(parse_play(text.replace(text.find(from), from.size(), to)), ContainsSubstring(words));
  };
  refusal("\"cone\"", "\"flag\"", "board: mark 2: 'kind' cannot be 'flag'");
  refusal("[36, 26]", "[36, 0]", "board: 'pitch' is 0");
  refusal("\"lines\": false", "\"restart\": \"punt\"", "'restart' cannot be 'punt'");
  refusal("\"role\": \"MF\"", "\"bib\": \"mauve\"", "player '2': 'bib' cannot be 'mauve'");
}

}  // namespace
}  // namespace understudy::test
