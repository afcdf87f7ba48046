// Made-up plays in the 2025 layout.
#include <format>

#include <catch2/catch_approx.hpp>

#include "datasets/tracking_files.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

using Catch::Approx;
using Names = std::vector<std::string>;
using Keep = std::function<bool(int player, int frame)>;

constexpr int ball = 0;
constexpr int corner = 2;

/// Thirty frames with the snap at the tenth, going left. Everyone moves a yard across the field each frame.
std::string play_rows(
    int play, const Keep& keep = [](int, int) { return true; }, std::string_view snap = "ball_snap") {
  constexpr std::array ids{"NA,football", "1,Al Arm", "2,Bo Back"};
  constexpr std::array clubs{"football", "KC", "NE"};
  constexpr std::array xs{50, 55, 40};
  std::string rows;
  for (int player = 0; player < 3; ++player) {
    for (int frame = 1; frame <= 30; ++frame) {
      if (!keep(player, frame)) continue;
      rows += std::format("7,{},{},{},SNAP,2022-09-12 00:16:03.5,9,{},left,{},{},0,0,0,0,0,{}\n", play,
                          ids.at(player), frame, clubs.at(player), xs.at(player), frame,
                          frame == 10 ? snap : "NA");
    }
  }
  return rows;
}

struct Season {
  test::Scratch folder;

  Season() {
    folder.write("games.csv", "gameId,week,homeTeamAbbr,visitorTeamAbbr\n7,1,KC,NE\n");
    folder.write(
        "plays.csv",
        "gameId,playId,down,yardsToGo,possessionTeam,isDropback\n7,1,1,10,KC,TRUE\n7,2,3,2,KC,FALSE\n");
    folder.write("players.csv", "nflId,weight,position,collegeName\n1,200,QB,Tech\n2,190,CB,State\n");
    folder.write("player_play.csv",
                 "gameId,playId,nflId,teamAbbr,pff_assignment\n7,1,2,NE,MAN\n7,2,2,NE,3L\n");
  }

  std::filesystem::path week(const std::string& rows) const {
    return folder.write(
        "tracking_week_1.csv",
        "gameId,playId,nflId,displayName,frameId,frameType,time,jerseyNumber,club,playDirection,"
        "x,y,s,a,dis,o,dir,event\n" +
            rows);
  }

  /// The play and player of everyone whom the filter selects.
  std::string selected(const Names& roles, const Names& where) const {
    const TrackingFilter filter{roles, {where.begin(), where.end()}};
    std::string text;
    for (const Tracking& play : read_tracking({week(play_rows(1) + play_rows(2))}, filter).plays) {
      CHECK(play.players.size() == 2);
      for (const TrackedPlayer& player : play.players)
        text += filter.selects(play, player) ? play.id + player.role + " " : "";
    }
    return text;
  }
};

/// The yards across the field that the file gave.
double across(const Vec2& position) {
  return (160.0 / 3) - (position.y / metres_per_yard);
}

TEST_CASE_METHOD(Season, "a play is turned to attack +x, in metres, with its side files joined") {
  const auto file = week(play_rows(1) + play_rows(2));
  for (const auto& paths :
       {std::vector{file}, {folder.path()}, {folder / "plays.csv", file, folder.path()}}) {
    const TrackingSet set = read_tracking(paths);
    REQUIRE(set.plays.size() == 2);
    const Tracking& play = set.plays[0];
    CHECK(play.frames == 30);
    CHECK(play.frame_of("snap") == 9);
    CHECK(play.ball.at(0).x == Approx(70 * 0.9144));
    CHECK(play.players[1].at(0).x == Approx(80 * 0.9144));
    CHECK(across(play.players[1].at(4)) == Approx(5));
    CHECK(play.players[0].team == 0);
    CHECK(play.players[1].team == 1);
    CHECK(play.players[0].mass.value() == Approx(90.718));
    CHECK(play.labels.at("play_type") == "pass");
    CHECK(play.labels.at("defence") == "NE");
    CHECK(play.labels.at("week") == "1");
    CHECK(set.plays[1].labels.at("play_type") == "run");
  }
}

TEST_CASE_METHOD(Season, "gaps are filled, but never with what came after the snap") {
  const auto path_without = [&](int from, int to) {
    const auto file = week(
        play_rows(1, [=](int player, int frame) { return player != corner || frame < from || frame > to; }));
    return read_tracking({file}).plays.at(0).players[1].trail.path();
  };
  CHECK(across(path_without(3, 5).at(3)) == Approx(4));
  CHECK(across(path_without(15, 18).at(15)) == Approx(16));
  const std::vector<Vec3> over_snap = path_without(9, 12);
  CHECK(across(over_snap.at(8)) == Approx(8));
  CHECK(across(over_snap.at(9)) == Approx(8));
  CHECK(path_without(15, 28).size() == 14);
  CHECK(path_without(1, 5).size() == 30);
}

TEST_CASE_METHOD(Season, "plays that cannot be used are counted and explained") {
  const Keep all = [](int, int) { return true; };
  const auto file = week(play_rows(1, all, "autoevent_ballsnap") + play_rows(2, all, "NA") +
                         play_rows(3, [](int player, int) { return player != ball; }) +
                         play_rows(4, [](int player, int frame) { return player != corner || frame > 10; }));
  std::filesystem::copy(file, folder / "tracking_week_2.csv");
  folder.write("notes.csv", "a,b\n1,2\n");
  const TrackingSet set = read_tracking({folder.path()});
  CHECK(set.plays.size() == 1);
  CHECK(set.left_out.files.size() == 1);
  CHECK(
      set.left_out.report().starts_with("Left out 2 plays (7/4, 7/4): a player is not tracked at the snap\n"
                                        "Left out 1 play (7/1): an earlier file has the same play\n"
                                        "Left out 2 plays (7/2, 7/2): no snap is marked\n"
                                        "Left out 2 plays (7/3, 7/3): the ball is not tracked\n"));
}

TEST_CASE_METHOD(Season, "filters select players by any joined column") {
  CHECK(selected({"db"}, {}) == "1DB 2DB ");
  CHECK(selected({"CB", "QB"}, {"Down>=3", "distance < 10"}) == "2QB 2DB ");
  CHECK(selected({}, {"team=kc", "play=1,5"}) == "1QB ");
  CHECK(selected({}, {"player=Bo Back", "game=7"}) == "1DB 2DB ");
  CHECK(selected({}, {"player!=2", "isDropback=true"}) == "1QB ");
  CHECK(selected({}, {"pff_assignment=3L"}) == "2DB ");
  CHECK(selected({}, {"collegename=Tech", "week=1"}) == "1QB 2QB ");
  CHECK_REFUSES(selected({"keeper"}, {}), "'keeper' is unknown; choose from DB (CB");
  CHECK_REFUSES(selected({}, {"weather=rain"}), "no column 'weather'; choose from game, play, team");
}

TEST_CASE_METHOD(Season, "files that are not whole tracking are refused") {
  CHECK_REFUSES(read_tracking({folder / "plays.csv"}), "there is no tracking here");
  CHECK_REFUSES(read_tracking({week("")}), "no rows");
  CHECK_REFUSES(read_tracking({folder.write("t.csv", "gameId,playId,frameId,x\n1,1,1,1\n")}),
                "needs a column 'nflId'");
  CHECK_REFUSES(read_tracking({week("7,1,1,Al,1,,,9,KC,left,far,1,0,0,0,0,0,\n")}),
                "line 2, column 'x': 'far'");
  std::filesystem::remove(folder / "players.csv");
  CHECK_THAT(read_tracking({week(play_rows(1))}, {{"DB"}}).left_out.report(),
             Catch::Matchers::ContainsSubstring("put players.csv"));
}

}  // namespace
}  // namespace understudy
