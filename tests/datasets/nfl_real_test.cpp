// Every layout, against the league's own files.
#include <algorithm>

#include <glm/geometric.hpp>

#include "datasets/tracking_files.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

using test::shared_data;

/// The defence lines up beyond the ball and the offence, and the roles agree with the teams.
void check_lined_up(const Tracking& play) {
  INFO(play.game << "/" << play.id);
  const std::size_t snap = play.frame_of("snap").value();
  std::array<double, 2> depth{};
  std::array<int, 2> defenders{};
  bool whole = true;
  for (const TrackedPlayer& player : play.players) {
    whole = whole && player.trail.path().size() == play.frames && !player.role.empty();
    depth.at(player.team) += player.at(snap).x - play.ball.at(snap).x;
    defenders.at(player.team) += player.role == "DB" || player.role == "LB" ? 1 : 0;
  }
  CHECK(whole);
  if (play.labels.at("play_type") == "special") return;
  CHECK(depth[0] < depth[1]);
  CHECK(depth[1] > 0);
  CHECK(defenders[1] > defenders[0]);
}

std::ptrdiff_t count_of(const TrackingSet& set, std::string_view type) {
  return std::ranges::count_if(set.plays,
                               [&](const auto& play) { return play.labels.at("play_type") == type; });
}

TEST_CASE("every highlight is read or explained") {
  const TrackingSet set = read_tracking({shared_data("nfl/highlights/check")});
  CHECK(set.plays.size() == 124);
  CHECK(set.left_out.by_reason.at("no snap is marked").size() == 2);
  CHECK(count_of(set, "unknown") == 0);
  for (const Tracking& play : set.plays) {
    check_lined_up(play);
    CHECK(play.players.size() == 22);
  }
}

TEST_CASE("a highlight whose ball is numbered from an earlier frame is lined up by time") {
  const TrackingSet set =
      read_tracking({shared_data("nfl/highlights/check/2019_BAL_2019120801_2271.tsv.gz")});
  const Tracking& play = set.plays.at(0);
  CHECK(play.frame_of("snap") == 70);
  const auto centre = std::ranges::find(play.players, "Patrick Mekari", &TrackedPlayer::name);
  CHECK(glm::distance(centre->at(70), Vec2(play.ball.at(70))) < 0.3);
  CHECK(play.labels.at("offence") == "BAL");
  CHECK(play.labels.at("season") == "2019");
}

TEST_CASE("the 2019 game gets its direction, positions and clubs from its side files") {
  const TrackingSet set =
      read_tracking({shared_data("nfl/big-data-bowl/2019/tracking_gameId_2017090700.csv.gz")});
  INFO(set.left_out.report());
  CHECK(set.plays.size() + set.left_out.count() == 177);
  CHECK(set.left_out.by_reason.size() == 1);
  CHECK(count_of(set, "unknown") == 0);
  CHECK(count_of(set, "pass") > 70);
  CHECK(count_of(set, "run") > 50);
  for (const Tracking& play : set.plays) check_lined_up(play);
  const Tracking& play = set.plays.front();
  CHECK(play.labels.at("offence") == "NE");
  CHECK(play.labels.at("Stadium") == "Gillette Stadium");
  const auto brady = std::ranges::find(play.players, "Tom Brady", &TrackedPlayer::name);
  CHECK(brady->role == "QB");
  CHECK(std::lround(brady->mass.value()) == 102);
}

TEST_CASE("the 2021 play is usable without linemen or side files") {
  const TrackingSet set = read_tracking({shared_data("nfl/big-data-bowl/2021")});
  REQUIRE(set.plays.size() == 1);
  check_lined_up(set.plays[0]);
  CHECK(set.plays[0].players.size() == 15);
  CHECK(set.plays[0].labels.at("play_type") == "pass");
}

TEST_CASE("the 2023 plays are joined, and selected by a joined column") {
  const auto folder = shared_data("nfl/big-data-bowl/2023");
  const TrackingSet set = read_tracking({folder});
  CHECK(count_of(set, "pass") == 7);
  for (const Tracking& play : set.plays) check_lined_up(play);
  CHECK(set.plays.at(0).frame_of("snap") == 6);
  const TrackingSet blitz = read_tracking({folder}, {.where = {Condition("PFF_passCoverage=cover-0")}});
  REQUIRE(blitz.plays.size() == 1);
  CHECK(blitz.plays[0].labels.at("distance") == "14");
  CHECK(blitz.left_out.count() == 6);
}

}  // namespace
}  // namespace understudy
