// Tracking as vendors and amateurs really have it.
#include <format>

#include <catch2/generators/catch_generators.hpp>
#include <glm/geometric.hpp>

#include "datasets/match_files.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/tracking_files.hpp"
#include "games/eleven/samples.hpp"
#include "games/football/samples.hpp"
#include "tests/cli/terminal.hpp"

namespace understudy::test {
namespace {

std::filesystem::path tracking_case(const std::string& name) {
  return shared_data("../cases/files/" + name);
}

std::filesystem::path fuzz_seed(const std::string& name) {
  return project_file("tests/fuzz/seeds/" + name);
}

Vec2 start_of(const TrackedPlayer& player) {
  return player.trail.spells.at(0).path.at(0);
}

bool notes(const Tracking& match, const std::string& words) {
  return std::ranges::any_of(match.notes,
                             [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

TEST_CASE("a dead ball gives no samples") {
  const Tracking match = read_match(shared_data("soccer/tracab-table"));
  CHECK(match.dead.frames.size() == 3108);
  std::size_t samples = 0;
  std::size_t dead = 0;
  for (const Episode& episode : eleven::episodes_of(match, eleven::Pick())) {
    samples += episode.samples.size();
    dead += std::ranges::count_if(episode.samples, [&](const Sample& sample) {
      return std::ranges::binary_search(match.dead.frames, match.frames_in(sample.time));
    });
  }
  CHECK(samples > 15'000);
  CHECK(dead == 0);
  CHECK(read_match(fuzz_seed("tracab-flat")).dead.frames == std::vector<std::size_t>{0});
}

TEST_CASE("a position that the vendor guessed is drawn, and is not learned") {
  const Scratch folder;
  folder.write("a.json", R"({"pitch_length": 105, "pitch_width": 68, "home_team": {"id": 1},)"
                         R"("players": [{"id": 7, "team_id": 1, "player_role": {"name": "Left Back"}}]})");
  std::string lines;
  for (int frame = 0; frame < 100; ++frame) {
    lines +=
        std::format(R"({{"period": 1, "frame": {0}, "ball_data": {{"x": 1, "y": 1, "is_detected": {1}}},)"
                    R"("player_data": [{{"player_id": 7, "x": {2}, "y": 1, "is_detected": {3}}}]}})"
                    "\n",
                    frame, frame >= 20, 0.2 * frame, frame < 60);
  }
  const Tracking match = read_match(folder.write("a.jsonl", lines));
  CHECK(match.players.at(0).trail.spell_at(99) != nullptr);
  const std::vector<Sample> samples = eleven::episodes_of(match, eleven::Pick()).at(0).samples;
  CHECK(samples.front().time == 2);
  CHECK(samples.back().time == 5.6);
}

TEST_CASE_METHOD(Terminal, "a ball that is parked at 0, 0 is lost, unless it rolls from there") {
  CHECK(answer("info " + tracking_case("soccer-lost-ball").string())["ball_in_sight"] == 0.57);
  folder.write("metadata.json", R"({"frame_rate": 10, "pitch_dimensions": [100, 60]})");
  std::string table = "frame,home_1_x,home_1_y,away_1_x,away_1_y,ball_x,ball_y\n";
  for (int frame = 0; frame < 100; ++frame)
    table += std::format("{},-9,1,9,1,{},0\n", frame,
                         frame < 30 || (frame >= 60 && frame < 90) ? 0 : std::min(frame - 29, 30));
  const Tracking match = read_match(folder.write("match.csv", table));
  CHECK(match.ball.spell_at(5) != nullptr);
  CHECK(match.ball.spell_at(75) == nullptr);
}

TEST_CASE("officials are left out, and a tracker's ids keep the team that most frames give them") {
  const Tracking refereed = read_match(tracking_case("soccer-referee"));
  CHECK(refereed.players.size() == 6);
  CHECK(notes(refereed, "10 rows of officials"));
  CHECK(std::ranges::count(read_match(tracking_case("video-tracker")).players, 1, &TrackedPlayer::team) == 3);

  const Tracking tracked = read_match(fuzz_seed("tracker"));
  REQUIRE(tracked.players.size() == 2);
  CHECK(tracked.players[0].trail.spells.at(0).path.size() == 3);
  CHECK(tracked.players[1].role == "GK");
  CHECK(tracked.has_ball());
}

TEST_CASE("a lone team is turned by its keeper or its metadata, and otherwise left with a notice") {
  const Tracking attacking = read_match(tracking_case("soccer-one-team-attacking"));
  CHECK(start_of(attacking.players.at(0)).x == 12);
  CHECK(notes(attacking, "direction of play"));

  const Scratch folder;
  const auto read = [&](const std::string& metadata, const std::string& role) {
    folder.write("metadata.json", R"({"frame_rate": 10, "pitch_dimensions": [100, 60])" + metadata + "}");
    return read_match(folder.write("a.csv", "period,frame,player,x,y,position\n1,0,1,30,1," + role +
                                                "\n1,0,2,10,1,\n2,0,1,-25,1," + role + "\n2,0,2,-5,1,\n"));
  };
  for (const Tracking& match : {read("", "GK"), read(R"(, "attacks": "left")", "")}) {
    CHECK(start_of(match.players.at(0)).x == -30);
    CHECK(match.players[0].trail.spells.at(1).path[0].x == -25);
    CHECK(match.notes.empty());
  }
  CHECK(read("", "").players.at(0).trail.spells.at(1).path[0].x == 25);
}

TEST_CASE("a lone team with no keeper is turned by its roles") {
  const Scratch folder;
  folder.write("metadata.json", R"({"frame_rate": 10, "pitch_dimensions": [100, 60]})");
  const std::string team = GENERATE("home", "away");
  const Tracking match = read_match(folder.write(
      "a.csv",
      std::format(
          "period,frame,player,team,x,y,position\n1,0,4,{0},20,1,Center Back\n1,0,7,{0},8,1,Left Wing\n"
          "2,0,4,{0},-20,1,\n2,0,7,{0},-8,1,\n",
          team)));
  const TrackedPlayer& back = match.players.at(0);
  for (const Spell& spell : back.trail.spells) CHECK(spell.path[0].x == (back.team == 0 ? -20 : 20));
  CHECK(match.notes.empty());
}

TEST_CASE("a stoppage whose rows were taken out gives no samples, and thinned rows still do") {
  const Scratch folder;
  folder.write("metadata.json", R"({"frame_rate": 25, "pitch_dimensions": [100, 60]})");
  const int step = GENERATE(1, 10);
  std::string table = "frame,player,x,y,position\n";
  for (int frame = 0; frame <= 240; frame += step) {
    if (frame <= 100 || frame >= 140) table += std::format("{},7,{},1,MF\n", frame, 0.1 * frame);
  }
  const Tracking match = read_match(folder.write("a.csv", table));
  CHECK(match.players.at(0).trail.spell_at(120) != nullptr);
  std::array<int, 3> samples{};  // Before, during and after.
  for (const Episode& episode : eleven::episodes_of(match, eleven::Pick())) {
    for (const Sample& sample : episode.samples)
      ++samples.at(sample.time < 4 ? 0 : sample.time <= 5.6 ? 1 : 2);
  }
  CHECK(samples[0] > 0);
  CHECK(samples[1] == 0);
  CHECK(samples[2] > 0);
}

TEST_CASE_METHOD(Terminal, "a capture in UTF-16 is refused as that") {
  folder.write("a.bvh", std::string("\xFF\xFEH\0I\0", 6));
  check_refused("animate a.bvh -o a.motion", "a.bvh: this is UTF-16 text");
}

TEST_CASE("Tracab's metadata is read in either layout, and with decimal commas") {
  const Tracking match = read_match(tracking_case(GENERATE("tracab-comma", "tracab-flat-xml")));
  CHECK(match.pitch == Vec2(104.5, 67.5));
  CHECK(match.frames == 10);
}

TEST_CASE_METHOD(Terminal, "tracking with no ball is learned and measured") {
  const std::string source = tracking_case(GENERATE("gps-vest", "video-tracker", "soccer-one-team")).string();
  CHECK(answer("info " + source)["ball_in_sight"] == 0);
  CHECK(answer("learn " + source + " -o a.policy")["samples"] >= 4);
  CHECK(answer("ghost a.policy " + source + " --seconds 1")["players"] >= 1);
  succeed("understudy render " + source + " -o a.png");
}

TEST_CASE("vests give the same match by any clock, on the pitch that its corners mark") {
  const auto clock = GENERATE(
      as<std::string (*)(int)>{},
      +[](int tenth) { return std::format("{:.9f}", 45000.5 + tenth / 864'000.0); },
      +[](int tenth) { return std::to_string(1'700'000'000'000 + 100L * tenth); },
      +[](int tenth) { return std::to_string(1'700'000'000 + tenth / 10); },
      +[](int tenth) { return std::format("25/03/2024 18:05:{:04.1f}", tenth / 10.0); },
      +[](int tenth) {
        return std::format("{:02}:{:04.1f}", tenth < 20 ? 59 : 0, (580 + tenth) % 600 / 10.0);
      });
  const Scratch folder;
  // At the equator, a ten-thousandth of a degree is 11.06 m north and 11.13 m east.
  folder.write(
      "metadata.json",
      R"({"corners": [[0.001, 9], [0.0019, 9], [0.0019, 9.0006], [0.001, 9.0006]], "attacks": "right"})");
  for (const int shirt : {7, 9}) {
    std::string table = "Time,Latitude,Longitude\n" + clock(0) + ",0,0\n";
    for (int tenth = shirt == 7 ? 0 : 10; tenth < 50; ++tenth)
      table += std::format("{},{:.7f},9.0003\n", clock(tenth), 0.00145 + (shirt - 8) * tenth * 4e-6);
    folder.write(std::format("player-{}.csv", shirt), table);
  }
  const Tracking match = read_match(folder.path());
  CHECK(match.pitch == Vec2(99.5, 66.8));
  CHECK(match.frame_rate == 10);
  CHECK(match.frames == 50);
  REQUIRE(match.players.size() == 2);
  CHECK(match.players[1].number == "9");
  CHECK(match.players[1].trail.spells.at(0).first == 10);
  const Vec2 last = match.players[1].trail.spells[0].path.back();
  CHECK(std::abs(std::abs(last.x) - 21.67) < 0.02);
  CHECK(std::abs(last.y) < 0.02);
}

TEST_CASE_METHOD(Terminal, "a vendor that is not read is named, and kloppy's table of it is read") {
  const auto [name, text, vendor] = GENERATE(Catch::Generators::table<std::string, std::string, std::string>(
      {{"a.jsonl", R"({"period": 1, "frameIdx": 0, "homePlayers": []})", "Second Spectrum"},
       {"a.jsonl", R"({"frameNum": 1, "homePlayers": []})", "PFF"},
       {"a.jsonl.bz2", "BZh91AY&SY", "PFF"},
       {"a.xml", R"(<PutDataRequest><Positions><FrameSet TeamId="BALL"/></Positions></PutDataRequest>)",
        "Sportec"},
       {"a.txt", "1598184000000;0,1,1:0,a,9,52.8,23.6;:52.3,33.2,0;\n", "Stats Perform"}}));
  folder.write(name, text);
  for (const std::string& command :
       {"info " + name, "learn " + name + " -o a.policy", std::string("import . -o a.h5")})
    check_refused(command, vendor + " tracking, which Understudy does not read. Load it with kloppy");

  for (const char* file : {"match.csv", "metadata.json"})
    std::filesystem::copy(fuzz_seed("kloppy") / file, folder.path());
  check_refused("info .", "put a players.csv beside it");
  std::filesystem::copy(fuzz_seed("kloppy/players.csv"), folder.path());
  const Tracking match = read_match(folder.path());
  REQUIRE(match.players.size() == 2);
  CHECK(match.players[0].name == "Winger");
  CHECK(start_of(match.players[1]).x == 9);
  CHECK(match.frames == 3);
  CHECK(match.dead.frames.size() == 1);
  CHECK(notes(match, "umpire"));
}

TEST_CASE_METHOD(Terminal,
                 "a tracker's boxes are named as pixels, and a game's log with positions stays a log") {
  folder.write("boxes.csv", "frame,track_id,x1,y1,x2,y2\n0,1,5,5,20,60\n");
  check_refused("import boxes.csv -o a.h5", "pixels");
  folder.write("log.csv", "time,latitude,longitude,action\n0,50.1,10.1,left\n1,50.2,10.1,right\n");
  CHECK(answer("import log.csv -o a.h5")["samples"] == 2);
}

TEST_CASE_METHOD(Terminal, "the 2026 Big Data Bowl is read, and runs on into its output files") {
  std::filesystem::create_directory(folder / "train");
  std::filesystem::copy(tracking_case("nfl-2026"), folder / "train");
  const std::filesystem::path input = folder / "train/input_2023_w01.csv";
  CHECK(answer("import train -o before.h5")["samples"] == 4);

  folder.write("supplementary_data.csv",
               "game_id,play_id,possession_team,defensive_team,down\n2023010100,7,KC,NE,3\n");
  folder.write("train/output_2023_w01.csv",
               "game_id,play_id,nfl_id,frame_id,x,y\n2023010100,7,102,1,48.3,12\n"
               "2023010100,7,102,2,48.6,12\n2023010100,7,102,3,48.9,12\n");
  CHECK(answer("import train --where team=NE --where down=3 -o after.h5")["samples"] == 5);
  const Tracking play = read_tracking({input}).plays.at(0);
  CHECK(play.frame_of("pass_forward") == 9);
  CHECK(glm::distance(Vec2(play.ball.path().front()) / metres_per_yard, Vec2(40, 26)) < 1e-6);
  CHECK(glm::distance(Vec2(play.ball.path().back()) / metres_per_yard, Vec2(52, 12)) < 1e-6);
  const auto receiver = [](const TrackedPlayer& player) { return player.role == "WR"; };
  CHECK(football::episodes_of(play, receiver).at(0).samples.size() == 4);
  succeed("understudy run train/input_2023_w01.csv");
  check_refused("import train/output_2023_w01.csv -o x.h5", "name its input file");
}

}  // namespace
}  // namespace understudy::test
