#include "common/text.hpp"
#include "core/situation.hpp"
#include "datasets/collection.hpp"
#include "datasets/plain/tables.hpp"
#include "tests/datasets/example.hpp"
#include "tests/datasets/refusals.hpp"
#include "tests/support/files.hpp"

namespace understudy {
namespace {

using Names = std::vector<std::string>;

Recording read(const std::string& text, const Names& actions = {}, const Names& where = {}) {
  const test::Scratch folder;
  const Table table(folder.write("t.csv", text));
  return collected(
      plain::Tables({table}, {.actions = actions}).read(0, {where.begin(), where.end()}).recording);
}

/// Each episode's id, first sensor, ending (? unfinished, . terminated, / truncated) and final value.
std::string outline(const Recording& recording) {
  std::string text;
  for (const Episode& episode : recording.episodes) {
    text += (text.empty() ? "" : " ") + episode.id + ":";
    for (const Sample& sample : episode.samples) text += number_text(sample.situation[0]);
    text += "?./"[static_cast<int>(episode.ending)];
    if (!episode.final_situation.empty()) text += number_text(episode.final_situation[0]);
  }
  return text;
}

TEST_CASE("columns become the kinds that their values show") {
  const Recording recording = read(
      "Episode,time,reward,Speed,wet,surface,gap,gear,steer,horn,move\n"
      "a,0.5,1,10,TRUE,ice,,0,0.5,false,none\n"
      "a,1.0,2,11,false,tar,NA,3,1,true,left\n"
      "a,1.5,3,12,false,,4,2,1,true,none\n",
      {"GEAR", "steer", "horn", "move"});
  Actuator gear = Actuator::category("gear", {"0", "2", "3"});
  gear.numeric_categories = true;
  CHECK(recording.schema == must(Schema::make({{Sensor::number("Speed"), Sensor::flag("wet"),
                                                Sensor::category("surface", {"ice", "tar"}).made_optional(),
                                                Sensor::number("gap").made_optional()},
                                               {gear, Actuator::number("steer"), Actuator::button("horn"),
                                                Actuator::category("move", {"left", "none"})}})));
  CHECK(recording.episodes.at(0).recording == "t");
  CHECK(recording.episodes.at(0).samples.at(1) ==
        Sample{.time = 1, .situation = {11, 0, 1, absent}, .action = {2, 1, 1, 0}, .reward = 2});
}

TEST_CASE("rows are gathered into episodes") {
  CHECK(outline(read("episode,x,action\nb,1,0\na,2,0\nb,3,0\na,4,0\n")) == "b:13? a:24?");
  CHECK(outline(read("episode,step,x,action\n7,1,2,0\n7.0,0,1,0\n")) == "7:12?");
  CHECK(outline(read("x,action,terminated,truncated\n1,0,0,0\n2,0,1,0\n3,0,0,1\n4,0,0,0\n")) ==
        "0:12. 1:3/ 2:4?");
  CHECK(outline(read("step,x,action\n0,1,0\n1,2,0\n0,3,0\n")) == "0:12? 1:3?");
  CHECK(outline(read("episode,x,action,done\na,1,0,True\na,2,0,False\n")) == "a:1. a#2:2?");
  CHECK(outline(read("episode,x,action,done\na,1,0,0\na,2,,1\nb,3,0,1\nb,4,,0\n")) == "a:1.2 b:3.4");
  const Recording timed = read("time,x,action\n2024-01-31T23:59:59.5Z,1,0\n2024-02-01 00:00:01,2,0\n");
  CHECK(timed.episodes.at(0).samples.at(1).time - timed.episodes[0].samples[0].time == 1.5);
}

TEST_CASE("a long table comes in pieces, with every row in its place") {
  const test::Scratch folder;
  std::string text = "episode,x,action\n";
  for (int row = 0; row < 80'000; ++row)
    text += std::to_string(row % 2) + "," + std::to_string(row) + (row % 3 == 0 ? ",go\n" : ",stop\n");
  const RecordingStream stream = plain::Tables({Table(folder.write("long.csv", text))}).read(0).recording;
  std::size_t pieces = 0;
  std::size_t right = 0;
  stream.for_each_piece([&](const Piece& piece) {
    ++pieces;
    for (std::size_t at = piece.first; const Sample& sample : piece.samples)
      right += sample.situation == Values{static_cast<float>(2 * at++ + piece.episode)} ? 1 : 0;
  });
  CHECK(pieces > 2);
  CHECK(right == 80'000);
}

TEST_CASE("a where condition keeps rows, and splits an episode where it drops one") {
  const std::string text = "episode,x,action\na,1,go\na,9,none\na,2,go\nb,3,go\n";
  CHECK(outline(read(text, {}, {"X<5"})) == "a:1/9 a#2:2? b:3?");
  CHECK(outline(read(text, {}, {"episode=b,c"})) == "b:3?");
  CHECK(outline(read(text, {}, {"action=none"})) == "a:9/2");
  CHECK_REFUSES(read(text, {}, {"y=1"}), "no column 'y'; choose from episode, x, action");
  CHECK_REFUSES(read(text, {}, {"x<far"}), "only one of them is a number");
  CHECK_REFUSES(Condition("x=>1"), "COLUMN OP VALUE");
}

TEST_CASE("a table that breaks its own rules is refused at the place") {
  CHECK_REFUSES(read("x,push\n1,left\n"), "--actions 'push'");
  CHECK_REFUSES(read("x,push\n1,left\n", {"pull"}), "'pull' is not a column; the columns are x, push");
  CHECK_REFUSES(read("x,action\n1,0\n2,0\n#DIV/0!,0\n"),
                "line 4, column 'x': '#DIV/0!' is not a plain number");
  CHECK_REFUSES(read("x,action\n1%,0\n2%,0\n"), "line 2, column 'x': '1%' is not a plain number");
  CHECK_REFUSES(read("x,action\n1-,0\n2-,0\n3,0\n"), "'1-' is not a plain number");
  CHECK_REFUSES(read("x,action\n1e39,0\n"), "line 2, column 'x': '1e39' passes the limit");
  CHECK_REFUSES(read("episode,x,action\na,1,0\na,2,\na,3,0\n"), "line 3, episode 'a': the action is missing");
  CHECK_REFUSES(read("episode,step,x,action\na,0,1,0\na,0,2,0\n"),
                "line 3, episode 'a': it repeats the step of line 2");
  CHECK_REFUSES(read("episode,time,x,action\na,2,1,0\na,1,2,0\n"), "its time is earlier than on line 2");
  CHECK_REFUSES(read("x,action\n"), "no rows");
}

TEST_CASE("a schema finds its vectors and entities by column name") {
  const test::Scratch folder;
  const std::string header =
      "me_x,me_y,mates[0].at.x,mates[0].at.y,mates[0].open,mates_1_at_0,mates_1_at_1,mates_1_open,größe,rays,"
      "notes,"
      "kick,gait,m/s %,push[0],aim.x,aim.y,pass\n";
  const auto read_row = [&](const std::string& row) {
    return plain::Tables({Table(folder.write("t.csv", header + row))}, {.schema = test::full_schema()});
  };
  const plain::Tables tables = read_row("1,2,,,,5,6,true,0,7,hello,,LEFT,0.5,1,,,1\n");
  const Recording recording = collected(tables.read(0).recording);
  Situation situation(recording.schema);
  situation.set("me", {1, 2}).add("mates", {5, 6, 1}).set("größe", 0).set("rays", 7);
  Action action(recording.schema);
  action.choose("gait", "left").set("m/s %", 0.5).set("push", 1).set("pass", 0);
  CHECK(recording.episodes.at(0).samples == std::vector<Sample>{{0, situation.values(), action.values()}});
  CHECK(tables.description().find("Left out  notes (not in the schema)") != std::string::npos);
  CHECK_REFUSES(read_row("1,2,,,,5,6,true,0,7,,,left,0.5,1,,,0\n").read(0),
                "column 'pass': '0' is not the number of an entity");
  CHECK_REFUSES(read_row("1,,,,,5,6,true,0,7,,,left,0.5,1,,,\n").read(0),
                "column 'me_y': the empty cell needs a value");
  CHECK_REFUSES(
      plain::read_table(Table(folder.write("t.csv", "me_x,b\n1,2\n")), {.schema = test::full_schema()}),
      "'me[1]' is missing");
}

TEST_CASE("a word is one category in any case, but a lone letter is not") {
  CHECK(read("key,action\na,left\nA,Left\na,left\na,GO\n").episodes[0].samples ==
        read("key,action\na,left\nA,left\na,left\na,GO\n").episodes[0].samples);
  const Schema schema = read("key,action\na,left\nA,Left\na,left\na,GO\n").schema;
  CHECK(schema.sensors()[0].categories == std::vector<std::string>{"A", "a"});
  CHECK(schema.actuators()[0].categories == std::vector<std::string>{"GO", "left"});
}

TEST_CASE("user case 2: recordings merge by name, and a missing sensor is named") {
  Collection all;
  CHECK(all.add(stream_of(read("episode,x,y,action\na,1,2,left\n")), "first").empty());
  CHECK(all.add(stream_of(read("episode,extra,y,x,action\nb,0,4,3,back\n")), "second") ==
        "second: left out what first does not have: extra\n");
  CHECK_REFUSES(all.add(stream_of(read("episode,x,action\nc,1,left\n")), "third"),
                "third: it does not fit first: the recording has no sensor 'y'");
  const Recording merged = collected(std::move(all).take());
  CHECK(merged.episodes.at(1).samples.at(0).situation == Values{3, 4});
  CHECK(merged.schema.actuators()[0].categories.at(merged.episodes[1].samples[0].action[0]) == "back");
}

TEST_CASE("an episode is never counted twice, and a namesake is never lost") {
  Collection all;
  all.add(stream_of(read("x,action\n1,0\n")), "a");
  CHECK(all.add(stream_of(read("x,action\n1,0\n")), "b") ==
        "b: left out 1 episode that an earlier file has too: 0\n");
  all.add(stream_of(read("x,action\n2,0\n")), "c");
  all.add(stream_of(read("x,action\n2,0\n")), "d");
  const Recording merged = collected(std::move(all).take());
  CHECK(outline(merged) == "0:1? 0:2?");
  CHECK(merged.episodes[0].recording.starts_with("a/"));
  CHECK(merged.episodes[1].recording.starts_with("c/"));
}

}  // namespace
}  // namespace understudy
