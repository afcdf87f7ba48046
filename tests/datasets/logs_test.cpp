// People's logs, as their games, scripts and spreadsheets save them.
#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "common/text.hpp"
#include "datasets/plain/tables.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy::logs_test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Words = std::vector<std::string>;

struct Log {
  explicit Log(const std::filesystem::path& file, const plain::Choices& choices = {}) {
    const plain::Tables tables({Table(file)}, choices);
    auto contents = tables.read(0);
    recording = collected(std::move(contents.recording));
    said = tables.description() + contents.notes;
  }

  std::string sensors() const { return names_of(recording.schema.sensors()); }
  std::string actuators() const { return names_of(recording.schema.actuators()); }
  const Words& choices() const { return recording.schema.actuators().at(0).categories; }
  std::vector<std::size_t> lengths() const {
    std::vector<std::size_t> all;
    all.reserve(recording.episodes.size());
    for (const Episode& episode : recording.episodes) all.push_back(episode.samples.size());
    return all;
  }
  /// Each sample's sensors and the name of its choice.
  Words rows() const {
    Words all;
    for (const Episode& episode : recording.episodes) {
      for (const Sample& sample : episode.samples) {
        std::string& row = all.emplace_back();
        for (const float value : sample.situation) row += number_text(widened(value)) + " ";
        row += choices().at(static_cast<std::size_t>(sample.action[0]));
      }
    }
    return all;
  }
  double seconds() const {
    return recording.episodes.at(0).samples.back().time - recording.episodes[0].samples[0].time;
  }

  Recording recording;
  std::string said;

 private:
  static std::string names_of(const auto& channels) {
    Words names;
    for (const Channel& channel : channels) names.push_back(channel.name);
    return listed(names);
  }
};

using Lengths = std::vector<std::size_t>;

Log from_case(const std::string& name, const plain::Choices& choices = {}) {
  return Log(test::shared_data("../cases/files/" + name), choices);
}

Log from_text(const std::string& text, const plain::Choices& choices = {},
              const std::string& name = "t.csv") {
  const test::Scratch folder;
  return Log(folder.write(name, text), choices);
}

/// A header, and a line for each of 30 rows.
Log from_rows(std::string text, const std::function<std::string(int)>& row,
              const plain::Choices& choices = {}) {
  for (int at = 0; at < 30; ++at) text += "\n" + row(at);
  return from_text(text + "\n", choices);
}

Log from_numpy(const std::string& arrays, const plain::Choices& choices = {}) {
  const test::Scratch folder;
  folder.write("make.py", "import numpy as np\nnp.savez_compressed('t.npz', " + arrays + ")");
  REQUIRE(test::shell(folder, "python make.py").err.empty());
  return Log(folder / "t.npz", choices);
}

TEST_CASE("a log gives the rows of the clean one, however it was kept") {
  const auto [name, episodes, rows, said] =
      GENERATE(table<std::string, std::size_t, std::size_t, std::string>(
          {{"episode-index.csv", 20, 240, "Episode   episode_index"},
           {"frame-counter.csv", 1, 240, "Step      frame"},
           {"unix-timestamp.csv", 1, 24, "Time      timestamp"},
           {"next-state.csv", 20, 240, "Left out  next_paddle, next_ball"},
           {"list-in-a-cell.csv", 1, 120, "state (2 numbers)"},
           {"header-repeated.csv", 2, 24, "paddle, ball"},
           {"blank-is-no-key.csv", 1, 24, "an empty cell is no key"},
           {"cut-last-word.csv", 1, 24, "line 26: left out the last row"},
           {"cut-last-row.csv", 1, 24, "line 26: left out the last row"}}));
  CAPTURE(name);
  const Log log = from_case(name);
  CHECK(log.lengths().size() == episodes);
  CHECK_THAT(log.said, ContainsSubstring(said));
  Words clean = from_case("clean.csv").rows();
  // That one has only the rows in which a key is down.
  if (name == "list-in-a-cell.csv") {
    CHECK(log.rows().size() == rows);
    CHECK(log.rows()[1] == clean[1]);
    return;
  }
  clean.resize(rows);
  CHECK(log.rows() == clean);
}

TEST_CASE("headers may be missing or commented, and spaces may part the cells") {
  const Log bare = from_case("no-header.csv", {.actions = {"4"}});
  CHECK(bare.sensors() == "column_1, column_2, column_3");
  CHECK(bare.rows().size() == 24);
  CHECK(bare.rows()[0] == "0 -2.64 12 -1");
  CHECK_REFUSES(from_case("no-header.csv"), "it has no header, so the columns are column_1");
  const Words rows = from_case("numpy-hash-header.csv").rows();
  CHECK(rows.size() == 12);
  CHECK(from_case("numpy-hash-header.csv").sensors() == "p, q");
  CHECK(from_case("spaces.txt").rows() == rows);

  const std::string text =
      GENERATE(as<std::string>{}, "# x y action\n1.5e0 2 1\n3 4 0\n# the end\n",
               "# x,y,action\n1.5 2 1\n3 4 0\n", "\"x\" \"y\" \"action\"\n\"1\" 1.5 2 1\n\"2\" 3 4 0\n",
               "x y action\n1.5 2 1\n3 4 \xE2\x88\x92"
               "0\n",
               "A short drive on Monday\n  x    y  action\r\n1,5    2  1\r\n  3    4  0\r\n",
               "# by a, b, c\nx,y,action\n1.5,2,1\n# paused\n3,4,0\n",
               "x,y,action\n1.5,2,1\n\xEF\xBB\xBFx,y,action\n3,4,0\n", "0,1,action\n1.5,2,1\n3,4,0");
  CAPTURE(text);
  CHECK(from_text(text).rows() == Words{"1.5 2 1", "3 4 0"});
  CHECK(from_text("1,left\n2,right\n3,left\n", {.actions = {"column_2"}}).rows().size() == 3);
  CHECK(from_text("0,1,2\n5,6,1\n7,8,0\n", {.actions = {"2"}}).sensors() == "0, 1");
  CHECK_REFUSES(from_case("comma-locale.csv", {.actions = {"steering"}}), "decimal commas");
}

TEST_CASE("a counter or a clock is a sensor only if it is no counter or clock") {
  const Log countdown = from_case("countdown-time.csv");
  CHECK(countdown.sensors() == "time, lead");
  CHECK(countdown.lengths() == Lengths{60});
  const Log shot_clock = from_rows("time,action", [](int at) { return formatted("0:{:02},go", 40 - at); });
  CHECK(shot_clock.rows()[1] == "39 go");
  CHECK(from_rows("Index,t,Tick,x,action", [](int at) {
          return formatted("{},{},{},1,go", at, at / 4.0, at * 2);
        }).sensors() == "x");
  CHECK(from_rows("episode,frame,row,t,action", [](int at) {
          return formatted("{},{},{},{},go", at / 15, at % 4, at % 15, at * 7 % 5);
        }).sensors() == "frame, row, t");
  CHECK(from_rows("frame,time,x,action", [](int at) {
          return formatted("{},{},1,go", at, at % 10);
        }).lengths() == Lengths{10, 10, 10});
  CHECK_REFUSES(from_rows("timestamp,x,action", [](int at) { return formatted("{},1,go", 1700000000 - at); }),
                "newest row comes first");

  const std::string prize = "reward,x,action\n5,1,go\n7,2,stop\n";
  CHECK_THAT(from_text(prize).said, ContainsSubstring("Reward    reward") && ContainsSubstring("--keep"));
  CHECK(from_text(prize, {.keep = {"reward"}}).rows() == Words{"5 1 go", "7 2 stop"});
}

TEST_CASE("times give the right seconds") {
  const auto [heading, first, second, seconds] =
      GENERATE(table<std::string, std::string, std::string, double>(
          {{"time", "2024-03-31T01:59:59+01:00", "2024-03-31T03:00:01+02:00", 2},
           {"time", "2024-11-03 01:59:59.5 EDT", "2024-11-03 01:00:00 -0500", 0.5},
           {"time", "11:59:59 AM", "12:00:01 PM", 2},
           {"time", "12:59:59\xE2\x80\xAFp.m.", "1:00:01\xE2\x80\xAFp.m.", 2},
           {"Date", "1/31/24 11:59 PM", "2/1/24 12:01 AM", 120},
           {"logged at", "31/01/2024 23:59:59", "01/02/2024 00:00:01", 2},
           {"time", "01.02.2024 23:59:59,5", "02.02.2024 00:00:00,25", 0.75},
           {"time", "23:59:59:900", "00:00:00:100", 0.2},
           {"time", "05:59.5", "06:00.0", 0.5},
           {"time", "0 days 23:59:59", "1 days 00:00:00.500000", 1.5},
           {"time", "250 ms", "1s", 0.75},
           {"Time (ms)", "100", "350", 0.25},
           {"elapsedMs", "100", "350", 0.25},
           {"timestamp_us", "100000", "350000", 0.25},
           {"time", "100", "133", 0.033},
           {"time", "100", "110", 10},
           {"created_at", "1700000000.5", "1700000001", 0.5},
           {"timestamp", "1700000000100", "1700000000350", 0.25},
           {"timestamp", "1700000000100000000", "1700000000350000000", 0.25},
           {"timestamp", "638400000001000000", "638400000003500000", 0.25},
           {"time", "45322.75", "45322.7500115741", 1}}));
  CAPTURE(heading, first);
  const Log log = from_text(formatted("{}\tx\taction\n{}\t1\tgo\n{}\t2\tgo\n", heading, first, second));
  CHECK(log.sensors() == "x");
  CHECK(log.seconds() == Catch::Approx(seconds).margin(1e-4));
}

TEST_CASE("a time that could be read two ways is settled by the user, or refused") {
  CHECK(from_text("time,x,action\n0,1,go\n20,2,go\n", {.time_unit = 1e-3}).seconds() == 0.02);
  const auto every = [](double step) {
    return formatted("time,x,action\n0,1,go\n{},2,go\n{},3,go\n", step, 2 * step);
  };
  for (const double step : {16.67, 20.0, 100.0})
    CHECK_REFUSES(from_text(every(step)), "column 'time': it rises by about");
  CHECK_REFUSES(from_text(every(20)), "seconds or milliseconds; give --time-unit");
  CHECK(from_text(every(20), {.time_unit = 1}).seconds() == 40);
  CHECK(from_text(every(1)).seconds() == 2);
  CHECK_REFUSES(from_text("time,x,action\n01/02/2024 23:59:59,1,go\n02/02/2024 00:00:01,2,go\n"),
                "its day or its month first");
  CHECK_REFUSES(from_text("time,x,action\n10:00:00 XYZ,1,go\n"), "line 2, column 'time'");
}

TEST_CASE("who played and when are labels, and no address becomes a category") {
  const Log log = from_rows("Player,day,contact,session,x,action", [](int at) {
    return formatted("{},Mon,{}@example.org,{},{},go", at / 10 == 1 ? "bo" : "al", at / 10 == 1 ? "b" : "a",
                     at / 10, at);
  });
  CHECK(log.sensors() == "x");
  CHECK(log.lengths() == Lengths{10, 10, 10});
  CHECK(log.recording.episodes[1].labels ==
        Labels{{"Player", "bo"}, {"day", "Mon"}, {"contact", "b@example.org"}, {"session", "1"}});
  CHECK(from_rows("chat,x,action", [](int at) {
          return at == 3 ? "ask a@example.org,1,go" : "hi,1,go";
        }).sensors() == "x");
  CHECK(from_rows("person,x,action", [](int at) {
          return at % 15 != 0 ? ",1,go" : at == 0 ? "al,1,go" : "bo,1,go";
        }).lengths() == Lengths{15, 15});
  CHECK(from_text("player,x,action,Remarks\nAl B,1,go,ok\nal\xC2\xA0"
                  "b,2,go,\n")
            .lengths() == Lengths{2});
  CHECK(from_rows("user_id,x,action,notes", [](int at) {
          return formatted("{},1,go,ok", at * 3);
        }).sensors() == "x");
  // Two at once, and then a position that only has such a name.
  CHECK(from_rows("step,player,x,action", [](int at) {
          return formatted("{},{},1,go", at / 2, at % 2);
        }).lengths() == Lengths{15, 15});
  CHECK(from_rows("player,ball,action", [](int at) { return formatted("{},1,go", at % 7); }).sensors() ==
        "player, ball");
}

TEST_CASE("what follows an action, and what only names a row, is left out") {
  const Log pictures = from_case("picture-paths.csv", {.actions = {"steering"}});
  CHECK(pictures.sensors() == "bend");
  CHECK_THAT(pictures.said, ContainsSubstring("Left out  picture (names files)"));
  CHECK(from_rows("gate,next_gate,x,x',note,total_reward,action", [](int at) {
          return formatted("{},{},{},{},note {}a,{},go", at / 10, (at / 10) + 1, at, at + 1, at, at);
        }).sensors() == "gate, next_gate, x");
  CHECK(from_rows("s,ns,s_after,x,nx,next_state_y,action", [](int at) {
          return formatted("{0},{1},{1},0,0,{0},go", at, at + 1);
        }).sensors() == "s, x, nx");
  CHECK(from_rows("x,y,action,x_next,y_next", [](int at) {
          return formatted("{},{},go,{},1", at * 7 % 11, at % 3, at);
        }).sensors() == "x, y");
}

TEST_CASE("the user's word settles any column") {
  const std::string text =
      "level,try,n,clock ms,who's "
      "on,junk,x,pay,push\na,1,0,0,al,?,1,0,go\na,1,1,20,al,?,2,3,go\na,2,0,0,bo,?,3,0,go\n";
  const Log log = from_text(text, {.actions = {"push"},
                                   .episode = {"level", "TRY"},
                                   .step = "n",
                                   .time = "clock ms",
                                   .reward = "pay",
                                   .labels = {"who's on"},
                                   .ignore = {"junk"}});
  CHECK(log.sensors() == "x");
  CHECK(log.recording.episodes.at(0).samples.at(1) ==
        Sample{.time = 0.02, .situation = {2}, .action = {0}, .reward = 3});
  CHECK(log.recording.episodes.at(1).id == "a-2");
  CHECK(log.recording.episodes[1].labels == Labels{{"who's on", "bo"}});
  CHECK_REFUSES(from_text(text, {.actions = {"push"}, .ignore = {"junque"}}),
                "--ignore 'junque' is not a column");
  CHECK_REFUSES(from_text(text, {.actions = {"push"}, .labels = {"push"}}), "has another role");
}

TEST_CASE("lists in cells are arrays, choices or keys") {
  const std::string cell = GENERATE(as<std::string>{}, "[1.5, 1]", "[ 1.5  1. ]", "(1.5, True)",
                                    "[[1.5],\n [1]]", "array([1.5, 1. ], dtype=float32)",
                                    "[np.float32(1.5), np.int64(1)]", "Vector2(1.5, 1)", "['1.5', '1']");
  CHECK(from_text("state,action\n\"" + cell + "\",go\n").rows() == Words{"1.5 1 go"});
  const Log hot = from_case("one-hot-action.csv");
  CHECK(hot.choices() == Words{"0", "1", "2"});
  CHECK(hot.rows()[2] == "2 2");
  const Log keys = from_text("x;action\n1;[0.125, 1]\n2;[0.5, 0]\n");
  CHECK(keys.actuators() == "action.0, action.1");
  CHECK(keys.recording.schema.actuators()[1].kind == Kind::category);
  CHECK(keys.recording.episodes[0].samples[0].action == Values{0.125, 1});
  CHECK(from_text("x,action\n1,move(1)\n2,hit(1)\n").choices() == Words{"hit(1)", "move(1)"});
  CHECK_REFUSES(from_text("state,action\n[1 2],go\n[1 2 3],go\n"), "lists differ in length");
  CHECK_REFUSES(from_text("state,action\n[1 2 ... 3],go\n"), "hold more than numbers");
  CHECK_REFUSES(from_text("state,action\n{'x': 1},go\n"), "give each number a column of its own");
  CHECK_REFUSES(from_text("state;action\n[[1],[2],[3],[4],[5],[6]];[0,1,1,0,2]\n"), "a whole episode");
  CHECK_REFUSES(from_text("state,action,reward\n[1 2],[0 1],[0 1]\n"), "a whole episode");
}

TEST_CASE("a word is one category in any spelling, and a blank is no key only if nothing else is") {
  CHECK(from_case("same-word-twice.csv").choices() == Words{"esquiv\xC3\xA9", "hold fire"});
  CHECK(from_text("x,action\n1,\xC3\x89T\xC3\x89\n2,e\xCC\x81te\xCC\x81\n3,a  b\n4,a b\n").choices().size() ==
        2);
  const Log keys = from_text("x,key,jump\n1,37,\n2,,TRUE\n3,39,\n", {.actions = {"key", "jump"}});
  CHECK(keys.rows() == Words{"1 37", "2 0", "3 39"});
  CHECK(keys.recording.episodes[0].samples[1].action[1] == 1);
  CHECK_REFUSES(from_text("x,action\n1,stay\n2,\n3,go\n"), "line 3, episode '0': the action is missing");
}

TEST_CASE("a last row with no line break is kept unless it is cut") {
  std::string text = "action,x\n";
  for (int row = 0; row < 12; ++row) text += formatted("go,{}.25\n", row);
  CHECK(from_text(text + "stop,7.50").rows().size() == 13);
  for (const char* cut : {"stop,7.5", "stop,-", "st", "stop,\"7", "stop,\xC3"})
    CHECK(from_text(text + cut).rows().size() == 12);
  CHECK_REFUSES(from_text(text + "st\ngo,1.25\n"), "line 14");
}

TEST_CASE("JSON Lines is a table") {
  const Log steps = from_case("steps.jsonl");
  CHECK(steps.lengths() == Lengths{12, 12});
  CHECK(steps.rows()[1] == "-0.6 -2.64 0");
  const Log nested(test::project_file("tests/fuzz/seeds/other/steps.jsonl"));
  CHECK(nested.sensors() == "obs.ball, obs.mates[0].x");
  CHECK(nested.choices() == Words{"left", "none", "right"});
  CHECK(nested.recording.episodes.at(0).ending == Ending::terminated);
  const std::string line = "{\"x\": 1, \"action\": \"NaN go\"}\n";
  CHECK(from_text(line + line + "{\"x\": 2, \"act", {}, "t.json").rows() == Words{"1 NaN go", "1 NaN go"});
  CHECK_REFUSES(from_text(line + "{\"x\n" + line, {}, "t.jsonl"), "t.jsonl: line 2: it is not JSON");
}

TEST_CASE("Parquet's lists, structs and durations are read, and its pictures left out") {
  const Log robot = from_case("lerobot-lists.parquet");
  CHECK(robot.lengths() == Lengths{12, 12});
  CHECK(robot.sensors() == "observation.state");
  CHECK(robot.recording.episodes[0].samples[1].action == Values{-0.84147096F, 0.5});
  const Log typed(test::project_file("tests/fuzz/seeds/other/steps.parquet"));
  CHECK(typed.sensors() == "observation.state");
  CHECK(typed.seconds() == 0.5);
  CHECK(Log(test::project_file("tests/fuzz/seeds/other/steps.parquet"), {.time = "recorded"}).seconds() ==
        0.5);
  CHECK(from_rows("episode_index,frame_index,index,task_index,x,action,next.done,next.reward,next.success",
                  [](int at) {
                    return formatted("{},{},{},0,1,go,{},0,false", at / 15, at % 15, at, at % 15 >= 13);
                  })
            .lengths() == Lengths{15, 15});
}

TEST_CASE("NumPy's arrays are lined up by step") {
  const Log imitation = from_case("arrays.npz");
  CHECK(imitation.lengths() == Lengths{12, 12});
  CHECK(imitation.rows()[12] == "-3 -3.97 0");
  CHECK(imitation.recording.episodes[1].ending == Ending::terminated);
  CHECK(imitation.recording.episodes[0].final_situation == Values{-2.4F, -3.97F});

  const Log odd(test::project_file("tests/fuzz/seeds/other/steps.npz"));
  CHECK(odd.rows() == Words{"0 1 0", "2 3 1", "6 7 1", "8 9 0"});
  CHECK(odd.recording.episodes.at(1).labels == Labels{{"person", "zo\xC3\xAB"}});
  CHECK(odd.seconds() == 0.001);

  const Log starts = from_numpy(
      "obs=np.arange(5, dtype='f2') / 2, actions=[[-1], [0], [1], [0], [1]], episode_starts=[1, 0, 0, 1, 0], "
      "episode_returns=[3., 4], "
      "frames=np.zeros((5, 64, 64), 'u1'), infos=np.array([{}] * 5)");
  CHECK(starts.lengths() == Lengths{3, 2});
  CHECK(starts.rows()[0] == "0 -1");
  CHECK(starts.rows()[3] == "1.5 0");
  CHECK_THAT(starts.said, ContainsSubstring("frames (pictures") && ContainsSubstring("infos (pickled") &&
                              ContainsSubstring("2 rows for 5 steps"));
  CHECK(from_numpy("observations=np.ones((3, 11, 2)), actions=np.ones((3, 10), int)").lengths() ==
        Lengths{10, 10, 10});
  for (const std::string parts : {"episode_ends=[1, 4]", "traj_lengths=[1, 3]"})
    CHECK(from_numpy("states=np.ones((4, 2)), actions=[0, 1, 0, 1], " + parts).lengths() == Lengths{1, 3});
  CHECK_REFUSES(from_numpy("states=np.ones((4, 2)), actions=[0, 1, 0, 1], episode_ends=[1, 3]"),
                "does not part the 4 steps");
  CHECK(from_numpy("X=np.ones((4, 2)), y=[0, 1, 0, 1]", {.actions = {"y"}}).lengths() == Lengths{4});
  CHECK_REFUSES(from_numpy("obs=np.ones((3, 2)), actions=[0, 1, 0, 1]"),
                "'obs' cannot be read (3 rows for 4 steps)");
  CHECK_REFUSES(from_numpy("obs=np.ones((2, 2)), actions=np.array([[1], [1, 2]], object)"), "pickled");

  std::string bytes = test::contents(test::shared_data("../cases/files/arrays.npz"));
  CHECK_REFUSES(from_text(bytes.substr(0, 900), {}, "t.npz"), "damaged or cut short");
  bytes[300] ^= 1;
  CHECK_REFUSES(from_text(bytes, {}, "t.npz"), "damaged or cut short");
}

TEST_CASE("a format that is not read is named, with its own way in") {
  CHECK_REFUSES(from_text("\x80\x04\x95 a,b\n1,2\n", {}, "t.pkl"),
                "a Python pickle, which Understudy does not read; load it in Python");
  CHECK_REFUSES(from_text("PK\3\4 archive/data.pkl", {}, "t.pt"), "a PyTorch file");
  CHECK_REFUSES(from_text("PK\3\4 [Content_Types].xml"), "an Excel workbook");
  CHECK_REFUSES(from_text("\x93NUMPY\1", {}, "t.npy"), "numpy.savez");
  CHECK_REFUSES(from_text("[{\"x\": 1, \"action\": 2},\n {\"x\": 1, \"action\": 2}]", {}, "t.json"),
                "one JSON document");
  CHECK_REFUSES(from_text("{\"x\": [1, 2], \"action\": [2, 3]}\n", {}, "t.json"), "one JSON document");
}

TEST_CASE("real people's tables are read as their sources describe them") {
  const auto people = [](const std::string& name, const Words& actions = {}) {
    return Log(test::shared_data("people/" + name + ".csv.gz"), {.actions = actions});
  };
  const Log lander = people("lander");
  CHECK(lander.lengths().size() == 588);
  CHECK(lander.sensors() == "x, y, vx, vy, angle, spin, left_leg, right_leg");
  CHECK_THAT(people("overcooked").said, ContainsSubstring("Labels    person, layout, seat\n") &&
                                            ContainsSubstring("counters (3 choices)"));
  CHECK(people("pusht").lengths().size() == 206);
  const Log melee =
      people("melee", {"stick_x", "stick_y", "cstick_x", "cstick_y", "a", "b", "jump", "grab", "shield"});
  CHECK(melee.lengths().size() == 20);
  CHECK_THAT(melee.said,
             ContainsSubstring("Labels    game, person\n") && ContainsSubstring("me_state_frame"));
}

}  // namespace
}  // namespace understudy::logs_test
