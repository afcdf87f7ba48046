#include <catch2/catch_test_macros.hpp>

#include "engine/play/passes.hpp"
#include "playbook/sharing/practice.hpp"
#include "tests/playbook/support.hpp"
#include "tests/viewer/coach.hpp"

namespace understudy::test {
namespace {

using Names = std::vector<std::string>;

constexpr Pixel pitch_menu{1100, 155};
constexpr Pixel seven_a_side{1080, 237};
constexpr Pixel grass{1080, 285};
constexpr Pixel start_menu{1100, 219};
constexpr Pixel corner{1080, 297};
constexpr Pixel goal_kick{1080, 369};
constexpr Pixel first_formation{1000, 450};

struct BoardCoach : Coach {
  BoardCoach() {
    start();
    press("ctrl+shift+n");
    await_title("New soccer play (planning)");
  }

  /// Picks a tool by its key, and clicks with it.
  void use(const std::string& key, const std::vector<Pixel>& pixels) const {
    if (!key.empty()) press(key);
    for (const Pixel& pixel : pixels) {
      point_at(pixel);
      await_edit();
    }
  }
};

/// `key` is the form's number in the menu. Returns the file.
std::string share(const Coach& coach, const char* key, const std::string& name, const std::string& ending) {
  coach.press("ctrl+e");
  coach.press(key);
  coach.choose_file(name);
  coach.await("the shared file", [&] { return std::filesystem::exists(coach.folder / (name + ending)); });
  coach.await_edit();
  return contents(coach.folder / (name + ending));
}

TEST_CASE("a coach builds a 4 v 2 rondo with cones, shares it, and puts it in a practice plan") {
  const BoardCoach coach;
  const Pixel west{410, 375}, north{535, 250}, east{660, 375}, south{535, 500};
  const std::vector<Pixel> middle{{500, 345}, {575, 410}};
  coach.use("", {pitch_menu, grass});
  coach.use("n", {{410, 250}, {660, 250}, {660, 500}, {410, 500}});
  coach.use("3", {west, north, east, south});
  coach.press("shift+2");
  coach.use("2", middle);
  coach.use("p", {west, north, east, south, west});
  coach.use("e", middle);
  coach.use("t", {{535, 190}});
  coach.send("type 'Two touches'");
  coach.press("Return");
  const Rehearsal rondo = coach.save_as("rondo");
  CHECK(needs_of(rondo.play()) == "6 players, 4 cones");
  CHECK(events_in(rondo) == Names{"pass 2", "pass 3", "pass 4", "pass 5"});
  CHECK(types_of(rondo.play().players[5]) == Names{"press"});
  CHECK_THAT(share(coach, "1", "rondo", ".html"),
             ContainsSubstring(">Two touches<") && ContainsSubstring("Receive from 2, then pass to 4"));

  coach.press("ctrl+w");
  coach.await_title("Start");
  coach.press("ctrl+t");
  coach.await_title("Practice plan (0 minutes)");
  coach.use("", {{950, 250}, {1150, 250}});
  coach.await_title("(20 minutes)");
  CHECK(share(coach, "5", "tuesday", ".pdf").starts_with("%PDF"));
  const PracticePlan plan = open_practice_plan(coach.folder / "practice-plan.practice.json");
  CHECK(plan.blocks.at(0).play->players == rondo.play().players);
}

TEST_CASE("a coach builds a 7-a-side build-up, and shares it as a video") {
  const BoardCoach coach;
  coach.use("", {pitch_menu, seven_a_side, first_formation, start_menu, goal_kick});
  coach.press("shift+2");
  coach.use("", {first_formation});
  // Twelve pixels are a metre.
  const auto at = [](double x, double y) { return Pixel(538 + 12 * x, 377 - 12 * y); };
  coach.use("p", {at(-19, -7), at(-12, 0), at(-2, 15)});
  const Rehearsal run = coach.save_as("build-up");
  CHECK(run.play().players.size() == 14);
  CHECK(run.play().board == Board{.pitch = {55, 37}, .restart = "goal kick"});
  CHECK(events_in(run) == Names{"pass 1", "pass 2", "pass 6"});
  CHECK(glm::distance(Vec2(run.ball(run.last_tick()).position), Vec2(-2, 15)) < 3);
  CHECK(share(coach, "2", "build-up", ".mp4").substr(4, 4) == "ftyp");
}

TEST_CASE("a coach builds a corner, and shares it as a GIF") {
  const BoardCoach coach;
  const Pixel striker{780, 370}, marker{820, 410};
  coach.use("3", {{800, 560}});
  coach.use("4", {striker});
  coach.press("shift+2");
  coach.use("1", {{875, 375}});
  coach.use("2", {marker, start_menu, corner});
  coach.use("c", {{845, 385}});
  coach.use("s", {striker});
  coach.press("m");
  coach.drag({marker, {800, 385}, striker});
  const Rehearsal run = coach.save_as("corner");
  CHECK(glm::distance(run.play().ball.at, Vec2(52.5, -34)) < 1);
  CHECK(types_of(run.play().players[1]) == Names{"run", "shoot"});
  CHECK(types_of(run.play().players[3]) == Names{"mark"});
  CHECK(events_in(run) == Names{"pass 2", "shot 3", "goal 3"});
  CHECK(share(coach, "3", "corner", ".gif").starts_with("GIF8"));
}

TEST_CASE("a coach drives a receiver in a drawn play, and shares the route that it became") {
  Coach coach;
  const Play drawn = shipped("mesh");
  store_play(drawn, coach.folder / "mesh.play.json");
  coach.start("mesh.play.json");
  coach.await_title("mesh.play.json (planning)");
  coach.point_at({320, 525});
  coach.press("F4");
  coach.await_title("ready to drive X, take 1");
  coach.send("keydown Up keydown Right");
  coach.await_title("ready to drive X, take 2");
  coach.send("keyup Up keyup Right");
  coach.press("Escape");
  Play shown = coach.save_as("shown").play();
  const PlayerId receiver = *player_called(shown, "X");
  REQUIRE(types_of(shown.players[receiver]) == Names{"route"});
  const Vec2 way = setting_of<Polyline>(shown.players[receiver].steps[0][0], "path")->back();
  CHECK((way.x > 5 && way.y < -5));
  shown.players[receiver] = drawn.players[receiver];
  CHECK(shown == drawn);
  CHECK_THAT(share(coach, "1", "shown", ".html"), ContainsSubstring("<th>X</th><td>Slant"));
}

TEST_CASE("a team play is edited with the mouse") {
  Coach coach;
  std::filesystem::copy(project_file("examples/team-plays/option-route.play.json"), coach.folder.path());
  coach.start("option-route.play.json");
  coach.await_title("Option route (");
  coach.press("e");
  coach.await_title("option-route.play.json (planning)");
  const Pixel first_state{1050, 410}, its_name{1200, 443};
  coach.point_at(first_state);
  coach.point_at(its_name);
  coach.send("type ' upfield'");
  coach.press("Return");
  CHECK(coach.save_as("renamed").play().team_plays.at(0).states.at(0).name == "stem upfield");
}

}  // namespace
}  // namespace understudy::test
