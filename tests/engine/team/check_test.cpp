#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "playbook/editing/editor.hpp"
#include "tests/engine/team/support.hpp"

using namespace understudy;
using namespace understudy::test;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr std::string_view sound_play = R"({"name": "relay",
  "roles": [{"name": "first"}, {"name": "second", "count": 2}],
  "sub_teams": [{"name": "all", "roles": ["first", "second"]}],
  "states": [{"name": "go", "on": [{"event": "fired_on", "to": "end"}], "tasks": [
    {"for": "first", "rules": [{"rule": "signal", "event": "a"}, {"rule": "await", "event": "b"}]},
    {"for": "second", "rules": [{"rule": "await", "event": "a"}, {"rule": "signal", "event": "b"}]}]}]})";

std::string with(std::string_view from, std::string_view to) {
  std::string text(sound_play);
  REQUIRE(text.find(from) != std::string::npos);
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("a mistake in a team play is refused at load, by name") {
  CHECK_NOTHROW(squad_play(sound_play));
  const auto [from, to, words] = GENERATE(table<std::string_view, std::string_view, std::string>({
      {"fired_on", "fired_at",
       "team play 'relay': state 'go': on: 'event' cannot be 'fired_at'; choose a, arrived"},
      {"fired_on", "time_up", "'event' cannot be 'time_up'"},
      {R"("await", "event": "b")", R"("await", "event": "c")",
       "the task for first: step 2: await: 'event' cannot be 'c'"},
      {R"("to": "end")", R"("to": "home")", "'to' cannot be 'home'; choose go or end"},
      {R"("count": 2)", R"("count": 8)", "the role 'second' cannot be filled: it takes 8 players"},
      {R"("count": 2)", R"("is": ["medic"])",
       "the role 'second' cannot be filled: it takes 1 player of the kind medic"},
      {R"("count": 2)", R"("count": 1.5)", "role 'second': 'count' must be a whole number"},
      {R"("count": 2)", R"("nearest": "second")", "'nearest' cannot be 'second'; choose first"},
      {R"("name": "second")", R"("name": "objective")", "role 'objective': this name is taken"},
      {R"("for": "second")", R"("for": "third")", "'for' cannot be 'third'"},
      {R"("for": "second")", R"("for": "all")", "the role 'first' already has a task"},
      {R"("for": "second", )", "", "it leaves nobody for the other tasks"},
      {R"({"rule": "signal", "event": "a"}, {"rule": "await", "event": "b"})",
       R"({"rule": "await", "event": "b"}, {"rule": "signal", "event": "a"})",
       "first waits for 'b', which second signals only after a wait of its own; second waits for 'a', which "
       "first"},
      {R"("for": "second")", R"("for": "second", "repeat": true)",
       "second waits for 'a', which first does not signal often enough"},
      {R"("signal", "event": "a"})", R"("signal", "event": "a"}, {"rule": "signal", "event": "arrived"})",
       "'arrived' is not the play's to announce"},
      {R"({"rule": "await", "event": "a"})", R"({"rule": "wait", "until": "a"})",
       "use await, which times out"},
      {R"({"rule": "await", "event": "a"})", R"({"rule": "track", "positions": [[1, 2]]})",
       "names no coordinates"},
      {R"({"rule": "await", "event": "a"})", R"({"rule": "move", "target": "T1"})",
       "'target' cannot be 'T1'"},
      {R"({"rule": "await", "event": "a"})", R"({"rule": "formation", "target": "first"})",
       "nothing can follow it"},
  }));
  CHECK_THROWS_WITH(squad_play(with(from, to)), ContainsSubstring(words));
}

TEST_CASE("plays that run in parallel may not wait on each other, nor plays call themselves") {
  const auto half = [](std::string_view name, std::string_view first, std::string_view second) {
    return std::format(R"({{"name": "{}", "states": [{{"name": "s", "tasks": [{{"rules": [{}, {}]}}]}}]}})",
                       name, first, second);
  };
  const std::string both =
      R"({"name": "both", "roles": [{"name": "x"}, {"name": "y"}], "states": [
    {"name": "s", "tasks": [{"for": "x", "play": "one"}, {"for": "y", "play": "two"}]}]}, )" +
      half("one", R"({"rule": "await", "event": "b"})", R"({"rule": "signal", "event": "a"})") + ",";
  const std::string_view await = R"({"rule": "await", "event": "a"})";
  const std::string_view signal = R"({"rule": "signal", "event": "b"})";
  CHECK_NOTHROW(squad_play(both + half("two", signal, await)));
  CHECK_THROWS_WITH(squad_play(both + half("two", await, signal)),
                    ContainsSubstring("team play 'both': state 's': a wait would never end"));
  CHECK_THROWS_WITH(squad_play(R"({"name": "a", "states": [{"name": "s", "tasks": [{"play": "b"}]}]},
                                  {"name": "b", "states": [{"name": "s", "tasks": [{"play": "a"}]}]})"),
                    ContainsSubstring("plays call one another without end: a, b, a"));
}

TEST_CASE("a map's own squad must fill the roles") {
  const Play play = squad_play(with(R"("count": 2)", R"("count": 6)"));
  CHECK_THROWS_WITH(on_parade(play), ContainsSubstring("the role 'second' cannot be filled"));
}

TEST_CASE("a team play saves as it loaded, and finds its files from its new folder") {
  for (const std::string& name : shipped_team_plays()) {
    const Play play = shipped_team_play(name);
    CHECK(parse_play(text_of(play)) == play);
  }
  const Scratch folder;
  Play play = shipped_team_play("react-to-fire");
  play.map = project_file("examples/maps/yard.map").string();
  store_play(play, folder / "a.play.json");
  CHECK(stage(open_play(folder / "a.play.json")).players.size() == 5);
}

TEST_CASE("a team play's own rules are refused outside one") {
  CHECK_THROWS_WITH(parse_play(R"({"version": 2, "ball": {"at": [30, 20]}, "players": [
    {"name": "QB", "team": "offence", "at": [0, 0], "rules": [{"rule": "signal", "event": "go"}]}]})"),
                    ContainsSubstring("only for the tasks of a team play"));
}
