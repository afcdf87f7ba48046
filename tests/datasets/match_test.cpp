#include <format>
#include <regex>

#include <catch2/catch_test_macros.hpp>
#include <glm/geometric.hpp>

#include "datasets/match_files.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

using test::Scratch;
using test::shared_data;

constexpr const char* metadata = R"({"frame_rate": 10, "pitch_dimensions": [100, 60]})";

bool near(Vec3 a, Vec3 b) {
  return glm::distance(a, b) < 0.01;
}

Vec3 place(const Trail& trail, double frame) {
  REQUIRE(trail.spell_at(frame) != nullptr);
  return trail.spell_at(frame)->at(frame);
}

const TrackedPlayer& shirt(const Tracking& match, int team, const std::string& number) {
  const auto found = std::ranges::find_if(
      match.players, [&](const auto& each) { return each.team == team && each.number == number; });
  REQUIRE(found != match.players.end());
  return *found;
}

void check_refusal(const std::filesystem::path& file, const std::string& words) {
  CHECK_REFUSES(read_match(file), words);
}

TEST_CASE("each vendor's sample comes out in metres, with the home team attacking +x") {
  const auto samples = shared_data("soccer/format-samples");
  CHECK(matches_in({samples}).size() == 3);

  const Tracking metrica = read_match(samples / "metrica_away.csv");
  CHECK(metrica.frame_rate == 25);
  CHECK(near(place(shirt(metrica, 0, "11").trail, 0), {(0.00082 - 0.5) * 105, (0.5 - 0.48238) * 68, 0}));
  CHECK(shirt(metrica, 1, "25").role == "GK");
  CHECK(metrica.players[*metrica.events.at(1).player].number == "19");

  const Tracking tracab = read_match(samples / "tracab_raw.dat");
  CHECK(near(place(shirt(tracab, 0, "1").trail, 0), {-52.7, -0.27, 0}));
  CHECK(near(place(tracab.ball, 0), {-27.1, -37.22, 0.11}));
  CHECK(place(shirt(tracab, 0, "1").trail, tracab.frames - 1).x < 0);
  CHECK(shirt(tracab, 0, "1").name == "Player One");

  for (const auto& file : {samples / "skillcorner_v3_raw_data.jsonl", shared_data("soccer/metrica-epts"),
                           shared_data("soccer/tracab-table")}) {
    CAPTURE(file);
    const Tracking match = read_match(file);
    int keepers = 0;
    for (const TrackedPlayer& player : match.players) {
      if (player.role != "GK") continue;
      ++keepers;
      for (const Spell& spell : player.trail.spells)
        CHECK(spell.path[0].x * (player.team == 0 ? 1 : -1) < -20);
    }
    CHECK(keepers == 2);
  }

  const Tracking goal = read_match(shared_data("soccer/last-row/LIV_[2]-1_CHE.csv"));
  CHECK(goal.frame_rate == 20);
  CHECK(goal.teams[0] == "attack");
  CHECK(place(goal.ball, goal.frames - 1).x > 51);
}

TEST_CASE("real events that were typed in by the clock land on the kicks") {
  const Tracking match = read_match(shared_data("soccer/tracab-table"));
  double kicks = 0;
  double at_his_feet = 0;
  for (const TrackedEvent& event : match.events) {
    if (!event.kick) continue;
    ++kicks;
    const Vec3 gap = place(match.ball, event.frame) - place(match.players[*event.player].trail, event.frame);
    at_his_feet += glm::length(Vec2(gap)) < 2.5 ? 1 : 0;
  }
  CHECK(kicks > 50);
  CHECK(at_his_feet / kicks > 0.8);
}

TEST_CASE("short gaps are filled, breaks are cut out, and substitutes and the ball come and go") {
  const Scratch folder;
  folder.write("metadata.json", metadata);
  const Tracking match = read_match(
      folder.write("match.csv",
                   "period,frame,home_1_x,home_1_y,home_2_x,home_2_y,away_1_x,away_1_y,ball_x,ball_y\n"
                   "1,10,-10,0,,,10,0,0,0\n"
                   "1,11,,,,,10,0,,\n"
                   "1,14,-12,4,,,10,0,,\n"
                   "2,5000,,,20,5,-10,0,1,1\n"));
  REQUIRE(match.frames == 6);
  CHECK(near(place(match.players[0].trail, 1), {-10.5, 1, 0}));
  CHECK(match.players[0].trail.spell_at(5) == nullptr);
  CHECK(match.players[1].trail.spell_at(4) == nullptr);
  CHECK(near(place(match.players[1].trail, 5), {-20, -5, 0}));
  CHECK(match.players[2].trail.spells.size() == 2);
  CHECK(match.ball.spell_at(2) == nullptr);
}

TEST_CASE("a long table gives the same match in any order of rows, in its metadata's units") {
  const Scratch folder;
  folder.write(
      "metadata.json",
      R"({"frame_rate": 10, "pitch_dimensions": [100, 60], "units": "percent", "origin": "top left"})");
  for (const char* rows : {"1;7;Home;20;25\n1;7;Away;70;50\n1;;ball;50;50\n2;7;Home;21;25\n",
                           "1;7;Away;70;50\n2;7;Home;21;25\n1;;ball;50;50\n1;7;Home;20;25\n"}) {
    const Tracking match =
        read_match(folder.write("match.csv", std::string("Frame;Player;Team;X;Y\n") + rows));
    CHECK(near(place(match.players.at(0).trail, 1), {-29, 15, 0}));
    CHECK(match.players.at(1).team == 1);
    CHECK(near(place(match.ball, 0), {}));
  }
}

TEST_CASE("a clock that is seconds out is put right by where the ball leaves his feet") {
  const Scratch folder;
  folder.write("metadata.json", metadata);
  folder.write("events.csv", "seconds,event,player\n6,Pass,home_1\n7,whistle,\n900,pass,home_1\n");
  std::string table = "frame,home_1_x,home_1_y,away_1_x,away_1_y,ball_x,ball_y\n";
  for (int frame = 0; frame < 80; ++frame)
    table += std::format("{},-10,0,10,9,{},0\n", frame, std::max(0, frame - 30) - 10);
  const Tracking match = read_match(folder.write("match.csv", table));
  REQUIRE(match.events.size() == 2);
  CHECK(match.events[0].kick);
  CHECK(match.events[0].frame == 30);
  CHECK(match.events[1].frame == 40);
}

TEST_CASE("events find their match, their half and their team's player") {
  const Scratch folder;
  folder.write(
      "metadata.json",
      R"({"frame_rate": 1, "pitch_dimensions": [100, 60], "units": "meters", "home_team_name": "Wolves"})");
  std::string table = "half,frame,player,team,x,y,position\n";
  for (int frame = 0; frame < 40; ++frame)
    table += std::format("{0},{1},7,Arsenal,9,1,CB\n{0},{1},7,Wolves,-9,1,ST\n", 1 + frame / 20, frame % 20);
  const auto file = folder.write("tracking_1002.csv", table);
  folder.write("tracking_1001.csv", table);
  folder.write("events_1001.csv", "half,minutes,seconds,event,player,team\n1,0,5,goal,7,away\n");
  folder.write(
      "events_1002.csv",
      "half,minutes,seconds,event,player,team\n2,44,50,sub,,\n2,45,5,foul,7,Wolves\n2,45,9,card,7,away\n");
  const Tracking match = read_match(file);
  CHECK(match.teams[0] == "Wolves");
  CHECK(match.players[0].role == "FW");
  REQUIRE(match.events.size() == 2);
  CHECK(match.events[0].frame == 25);
  CHECK(match.events[0].player == 0);
  CHECK(match.events[1].player == 1);
  CHECK(match.notes == std::vector<std::string>{"left out 1 event outside the tracking"});
  folder.write("events_1002.csv", "half,seconds,event,player\n1,5,foul,7\n");
  check_refusal(file, "give them a column 'team'");
  check_refusal(folder.write("again_1001.csv", "frame,home_1_x,home_1_y\n1,9,1\n1,-9,1\n"),
                "add a column 'period'");
}

TEST_CASE("an id that was saved as 7.0 is player 7") {
  const Scratch folder;
  folder.write("a.json", R"({"pitch_length": 105, "pitch_width": 68, "home_team": {"id": 1},)"
                         R"("players": [{"id": 7.0, "team_id": 1.0}]})");
  const Tracking match = read_match(folder.write(
      "a.jsonl", R"({"period": 1, "frame": 1, "player_data": [{"player_id": 7, "x": 1, "y": 1}]})"
                 "\n"
                 R"({"period": 1, "frame": 9, "player_data": [{"player_id": 7, "x": 5, "y": 1}]})"));
  CHECK(match.players.at(0).team == 0);
}

std::string with_replaced(const std::string& text, const std::string& pattern, const std::string& by) {
  return std::regex_replace(text, std::regex(pattern), by);
}

std::string as_utf16(std::string_view latin) {
  std::string wide = "\xFF\xFE";
  for (const char letter : latin) wide += {letter, '\0'};
  return wide;
}

TEST_CASE("Metrica's pitch is the size that a metadata.json gives") {
  const Scratch folder;
  for (const char* file : {"metrica_home.csv", "metrica_away.csv"})
    std::filesystem::copy(shared_data("soccer/format-samples") / file, folder.path());
  folder.write("metadata.json", R"({"pitch_dimensions": [100, 64]})");
  const Tracking match = read_match(folder.path());
  CHECK(match.pitch == Vec2(100, 64));
  CHECK(near(place(shirt(match, 0, "11").trail, 0), {(0.00082 - 0.5) * 100, (0.5 - 0.48238) * 64, 0}));
}

struct TracabFiles {
  TracabFiles() {
    for (const int start : {100, 300}) {
      for (int frame = start; frame < start + 100; ++frame)
        dat += std::format("{}:1,1,7,-900,200,0.0;0,2,9,900,0,0.0;:10,0,0,0,H,Alive;:\n", frame);
    }
    folder.write("a.dat", dat);
    folder.write("a.xml", xml);
  }

  Scratch folder;
  std::string dat;
  std::string xml = R"(<root><match iFrameRateFps="25" fPitchXSizeMeters="105" fPitchYSizeMeters="68">)"
                    R"(<period iId="1" iStartFrame="100" iEndFrame="199"/>)"
                    R"(<period iId="2" iStartFrame="300" iEndFrame="399"/>)"
                    R"(<period iId="3" iStartFrame="0" iEndFrame="0"/></match>)"
                    R"(<HomeTeam><ShortName>Reds</ShortName></HomeTeam></root>)";
};

TEST_CASE_METHOD(TracabFiles, "no Tracab half is dropped for want of its frames") {
  CHECK(read_match(folder.path()).frames == 200);
  const auto check = [&](const std::string& pattern, const std::string& by, const std::string& words) {
    folder.write("a.xml", with_replaced(xml, pattern, by));
    check_refusal(folder.path(), words);
  };
  check("399", "0", "a.xml: period 2 runs from frame 300 to 0");
  check(R"(iEndFrame="399")", "", "period 2 runs from frame 300 to 0");
  check(R"(iStartFrame="300")", "", "period 2 runs from frame 0 to 399");
  check("300|399", "0", "a.dat: its live play from frame 300 to 399 is in no period");
  check("(100|199|300|399)", "5$1", "from frame 100 to 399 is in no period");
  check_refusal(folder.path(), "which has frames 5100 to 5199, 5300 to 5399; is that another match's?");
}

TEST_CASE_METHOD(TracabFiles, "Tracab is known by its lines, and its names are right or refused") {
  const std::string accented = with_replaced(xml, "Reds", "K\xF6ln");
  for (const std::string& text :
       {as_utf16(accented), R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + accented}) {
    folder.write("a.xml", text);
    CHECK(read_match(folder.path()).teams[0] == "K\xC3\xB6ln");
  }
  const std::string declared = R"(<?xml version="1.0" encoding="windows-1252"?>)";
  folder.write("a.xml", declared + accented);
  check_refusal(folder.path(), "such as windows-1252; save it as UTF-8");
  folder.write("a.xml", declared + xml);
  for (const char* start : {"98::;:\n99::;:\n", "99::0,0,0,0,H,Dead;:\n"})
    CHECK(read_match(folder.write("a.dat", start + dat)).frames == 200);
  check_refusal(folder.write("a.dat", as_utf16(dat)), "a.dat: this is UTF-16 text");
  CHECK(read_match(folder.write("a.txt", dat)).frames == 200);
}

struct KloppyFiles {
  KloppyFiles() {
    folder.write("metadata.json", metadata);
    folder.write("players.csv", "id,team\n11,home\n12,away\n");
  }
  std::filesystem::path with(const std::string& pattern, const std::string& by) const {
    return folder.write("match.csv", with_replaced(table, pattern, by));
  }

  Scratch folder;
  std::string table =
      "period_id,timestamp,frame_id,ball_state,ball_owning_team_id,ball_x,ball_y,11_x,11_y,12_x,12_y\n"
      "1,0 days 00:00:00,700,dead,t,1,1,-9,1,9,1\n"
      "1,0 days 00:00:00.100000,701,alive,t,1,1,-9,1,9,1\n";
};

TEST_CASE_METHOD(KloppyFiles, "a ball's state is understood or refused") {
  for (const char* word : {"BallState.DEAD", "out", "0.0"})
    CHECK(read_match(with("dead", word)).dead.frames.size() == 1);
  for (const char* word : {"BallState.ALIVE", "in", ""})
    CHECK(read_match(with("alive", word)).dead.frames.size() == 1);
  check_refusal(with("dead", "paused"), "must be alive or dead");
}

TEST_CASE_METHOD(KloppyFiles, "kloppy's frames must keep time with its timestamps") {
  check_refusal(with("701", "800"), "but 'timestamp' says 0.10 s");
  check_refusal(with("70[01]", "1.59818E+12"), "has lost its last digits");
}

TEST_CASE_METHOD(KloppyFiles, "a refusal of kloppy's files names what they lack") {
  for (const std::string column : {"ball_state", "period_id", "frame_id"})
    check_refusal(with(column, "other"), "needs the column '" + column + "'");
  const auto file = folder.write("match.csv", table);
  for (const std::string heading : {"player_id,team_id", "id,side"}) {
    folder.write("players.csv", heading + "\n11,home\n12,away\n");
    CHECK(read_match(file).players.size() == 2);
  }
  folder.write("players.csv", "id,club\n11,home\n");
  check_refusal(file, "players.csv: it needs a column 'team'");
  folder.write("players.csv", "id,team\n99,home\n");
  check_refusal(file, "players.csv: its column 'id' has none of the tracking's players, such as '11'");
  folder.write("metadata.json", as_utf16(metadata));
  check_refusal(file, "metadata.json: this is UTF-16 text");
}

TEST_CASE("tracking that cannot be understood is refused with what it needs") {
  const Scratch folder;
  check_refusal(folder.write("a.dat", "1:1,1,7,100,200,0.0;:0,0,0;:\n"),
                "put the match's .xml file beside it");
  check_refusal(folder.write("a.txt", "1:0.1,0.2;0.3,0.4:0.5,0.5\n"), "EPTS tracking needs its metadata");
  check_refusal(folder.write("a.jsonl", R"({"frame": 1, "player_data": []})"),
                "put the match's .json file beside it");
  check_refusal(folder.write("home.csv", "Period,Frame,Time [s],Player1,,Ball,\n1,1,0.04,0.1,0.2,0.3,0.4\n"),
                "put the other beside it");
  const auto table = folder.write("wide.csv", "frame,home_1_x,home_1_y\n1,2500,1400\n");
  check_refusal(table, "put a metadata.json beside it");
  folder.write("metadata.json", R"({"frame_rate": 10})");
  check_refusal(table, "metadata.json: key 'pitch_dimensions/0' not found");
  folder.write("metadata.json", R"({"frame_rate": "fast"})");
  check_refusal(table, "metadata.json: key 'frame_rate' must be of type number, not string");
  folder.write("metadata.json", metadata);
  check_refusal(table, "check the units and origin");
  check_refusal(folder.path(), "it holds 5 matches");

  folder.write("a.xml", R"(<match iFrameRateFps="25" fPitchXSizeMeters="105" fPitchYSizeMeters="68">)"
                        R"(<period iId="1" iStartFrame="1" iEndFrame="9"/></match>)");
  check_refusal(folder.write("a.dat", "1:1,1,7,900,200,0.0;:0,0,0;:\n2:1,1,7,9x0,200,0.0;:0,0,0;:\n"),
                "a.dat: line 2: '9x0' is not a number");
  CHECK(read_match(folder.write("a.dat", "1:1,1,7,900,200,0;:0,0,0;:\r2:1.0,1, 7,300,200,0;:0,0,0;:\r\n"))
            .players.size() == 1);
  check_refusal(folder.write("b.dat", "1:1,1,7,900,200,0.0;:0,0,0;:\n"), "needs its metadata");
}

}  // namespace
}  // namespace understudy
