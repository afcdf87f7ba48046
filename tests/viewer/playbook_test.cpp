#include <catch2/catch_test_macros.hpp>

#include "engine/play/file.hpp"
#include "playbook/editing/drafts.hpp"
#include "tests/playbook/support.hpp"
#include "tests/viewer/coach.hpp"

namespace understudy::test {
namespace {

using Types = std::vector<std::string>;

/// Places in a window of 1280 x 720.
constexpr Pixel left_slot{330, 525};
constexpr Pixel over_him{340, 440};
constexpr Pixel backfield{538, 577};
constexpr Pixel defence_button{1042, 155};
constexpr Pixel late_on_the_timeline{600, 697};

/// A quarterback, a receiver and a back, on an empty field.
void line_up(Coach& coach) {
  coach.start();
  coach.press("ctrl+n");
  coach.await_title("New football play (planning)");
  const auto place = [&](const char* role_key, Pixel pixel) {
    coach.press(role_key);
    coach.point_at(pixel);
    coach.await_edit();
  };
  place("1", backfield);
  place("3", left_slot);
  coach.point_at(defence_button);
  place("3", over_him);
}

/// Where a point of the field is drawn, going by where the first two players were put.
Pixel pixel_of(const Rehearsal& play, Vec2 point) {
  const Vec2 origin = play.pose(0, 0).position;
  const double scale = (backfield.first - left_slot.first) / (play.pose(1, 0).position.y - origin.y);
  return {backfield.first - std::lround(scale * (point.y - origin.y)),
          backfield.second - std::lround(scale * (point.x - origin.x))};
}

/// Has the window write down its own run: a rule given late turns all that a player did into tracks.
std::string run_as_shown(const Coach& coach, const Rehearsal& play, const std::string& name) {
  coach.point_at(late_on_the_timeline);
  coach.await_title("paused at 7");
  coach.press("w");
  for (const PlayerId player : {1, 2}) {
    coach.point_at(pixel_of(play, play.pose(player, play.last_tick()).position));
    coach.await_edit();
  }
  const Rehearsal traced = coach.save_as(name);
  for (const PlayerId player : {1, 2}) REQUIRE(types_of(traced.play().players[player]).back() == "wait");
  CHECK(furthest_apart(play, traced, 350) == 0);
  return text_of(traced.play());
}

}  // namespace

TEST_CASE("the mouse plans, modifies and corrects a play, which reopens and runs identically") {
  Coach coach;
  line_up(coach);
  coach.press("r");
  coach.drag({left_slot, {331, 470}, {329, 420}, {330, 370}, {380, 322}, {432, 268}});
  coach.await_edit();
  coach.press("c");
  coach.drag({over_him, {336, 480}, left_slot});
  const Rehearsal planned = coach.save_as("planned");
  REQUIRE(planned.play().players.size() == 3);
  REQUIRE(types_of(planned.play().players[1]) == Types{"route"});
  CHECK(setting_of<Polyline>(planned.play().players[1].steps[0][0], "path")->size() == 2);
  REQUIRE(types_of(planned.play().players[2]) == Types{"cover"});
  CHECK(summary_of(planned.play().players[2].steps[0][0]) == "cover WR");

  constexpr std::size_t pause = 75;
  coach.press("F2");
  coach.await_title("paused at 1.50 s");
  coach.press("r");
  const Vec2 receiver = planned.pose(1, pause).position;
  coach.drag({pixel_of(planned, receiver), pixel_of(planned, receiver + Vec2(0, -5)),
              pixel_of(planned, receiver + Vec2(0, -10))});
  const Rehearsal modified = coach.save_as("modified");
  CHECK(types_of(modified.play().players[1]) == Types{"track", "route"});
  CHECK(furthest_apart(planned, modified, pause) == 0);
  CHECK(glm::distance(modified.pose(1, modified.last_tick()).position, receiver + Vec2(0, -10)) < 0.5);

  coach.press("F3");
  const Vec2 back = modified.pose(2, pause).position;
  const Vec2 spot = back + Vec2(1.5, 0);
  coach.drag({pixel_of(planned, back), pixel_of(planned, spot)});
  coach.await_title("choosing a correction");
  coach.press("Return");
  const Rehearsal corrected = coach.save_as("corrected");
  CHECK(types_of(corrected.play().players[2]) == Types{"cover"});
  CHECK(glm::distance(corrected.pose(2, pause).position, spot) < 0.4);

  const std::string before_closing = run_as_shown(coach, corrected, "before");
  coach.press("ctrl+q");
  REQUIRE(coach.wait_for_exit() == 0);
  coach.start("corrected.play.json");
  coach.await_title("corrected.play.json (planning)");
  CHECK(run_as_shown(coach, corrected, "after") == before_closing);
}

TEST_CASE("a play outlives a crash, and is then found in the playbook and printed") {
  Coach coach;
  line_up(coach);
  coach.press("ctrl+z");
  const std::filesystem::path drafts = coach.folder / "state/understudy/unsaved plays";
  coach.await_edit();
  coach.press("f");
  coach.await("the draft", [&] {
    const Library kept = Library::of(drafts);
    return kept.entries.size() == 1 && kept.entries[0].play.players.size() == 2 &&
           kept.entries[0].play.players[1].at.y < 0;
  });
  coach.kill();

  coach.start();
  coach.await_title("work to recover");
  coach.press("r");
  coach.await_title("New football play* (planning)");
  CHECK(coach.save_as("zebra").play().players.size() == 2);
  CHECK(Library::of(drafts).entries.empty());

  coach.press("ctrl+w");
  coach.await_title("Start - ");
  coach.press("p");
  coach.await_title("Playbook (" + std::to_string(Library::shipped().entries.size() + 1) + " plays)");
  coach.press("ctrl+f");
  coach.send("type ZEB");
  coach.await_title("(1 play)");
  coach.press("Return");
  coach.press("ctrl+p");
  coach.choose_file("cards");
  coach.await("the PDF", [&] { return contents(coach.folder / "cards.pdf").starts_with("%PDF"); });
}

TEST_CASE("a back is learned from tracking without leaving the window") {
  const std::filesystem::path tracking = shared_data("nfl/highlights/check/2018_KC_2019012001_3661.tsv.gz");
  Coach coach;
  line_up(coach);
  coach.press("e");
  coach.point_at(over_him);
  coach.press("o");
  coach.choose_file(tracking.string());
  coach.await("the tracking",
              [&] { return std::filesystem::exists(coach.folder / "state/understudy/tracking"); });
  coach.await_edit();
  coach.press("Return");
  coach.await("the policy", [&] { return std::filesystem::exists(coach.folder / "db.policy"); });
  coach.await_title("(planning)");
  const Rehearsal play = coach.save_as("learned");
  REQUIRE(types_of(play.play().players[2]) == Types{"learned"});
  CHECK(play.quality_of(2));
  CHECK_THAT(contents(coach.folder / "learned.play.json"), ContainsSubstring(R"("policy": "db.policy")"));
}

}  // namespace understudy::test
