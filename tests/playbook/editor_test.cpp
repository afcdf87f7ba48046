#include <filesystem>

#include "engine/play/file.hpp"
#include "playbook/editing/drafts.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/editing/past.hpp"
#include "playbook/editing/pointing.hpp"
#include "playbook/editing/routes.hpp"
#include "tests/playbook/support.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

using Types = std::vector<std::string>;

Play one_on_one() {
  return play_with(
      {runner("X", 0, {0, 10}, {{route({{15, 0}})}}),
       runner("CB", 1, {5, 10}, {{wait(0.2)}, {against("cover", "X"), against("leverage", "X")}}),
       runner("FS", 1, {12, 0})});
}

}  // namespace

TEST_CASE("a play is built from an empty field, undone and redone") {
  Editor editor(new_play("football"));
  editor.apply("add", with_player(editor.play(), 0, "WR", yards(0, 10)));
  editor.apply("add", with_player(editor.play(), 0, "WR", yards(0, -10)));
  CHECK(editor.play().players[1].name == "WR2");
  const Play placed = editor.play();
  for (const double y : {-9, -8, -7}) editor.adjust("move", with_player_at(editor.play(), 1, yards(0, y)));
  editor.settle();
  editor.adjust("move", with_player_at(editor.play(), 1, yards(0, -6)));
  const Play moved = editor.play();

  editor.undo();
  CHECK(glm::distance(place_of(editor.play(), 1), yards(0, -7)) < 0.001);
  editor.undo();
  CHECK(editor.play() == placed);
  editor.redo();
  editor.redo();
  CHECK(editor.play() == moved);
  CHECK(editor.redo_name().empty());
  while (!editor.undo_name().empty()) editor.undo();
  CHECK(editor.play().players.empty());
  CHECK_FALSE(editor.changed());
}

TEST_CASE("a refused edit changes nothing") {
  Editor editor(one_on_one());
  CHECK_THROWS_WITH(editor.apply("aim", with_rule(editor.rehearsal(), {2}, against("cover", "CB"))),
                    ContainsSubstring("'FS'") && ContainsSubstring("team-mate"));
  CHECK_THROWS_WITH(
      editor.apply("learn", with_policy(editor.play(), std::vector<PlayerId>{2}, "/nowhere/a.policy")),
      ContainsSubstring("a.policy"));
  CHECK_THROWS_WITH(with_name(editor.play(), 0, "CB"), ContainsSubstring("another player"));
  CHECK(editor.play() == one_on_one());
  CHECK(editor.undo_name().empty());
}

TEST_CASE("the grammar says why a rule cannot go somewhere") {
  const Rehearsal rehearsal(one_on_one());
  const auto why = [&](Slot slot, std::string_view type) {
    return why_not(rehearsal, slot, rule_type(type));
  };
  CHECK_THAT(why({1}, "route"), ContainsSubstring("cover lasts to the end of the play"));
  CHECK_THAT(why({2}, "leverage"), ContainsSubstring("means nothing on its own"));
  CHECK_THAT(why({0}, "leverage"), ContainsSubstring("cannot do route and leverage at the same time"));
  CHECK_THAT(why({0, Slot::Order::first}, "cover"), ContainsSubstring("nothing can follow it"));
  CHECK(why({0}, "avoid").empty());
  CHECK(why({1, Slot::Order::first}, "wait").empty());
  CHECK(why({1, Slot::Order::instead}, "route").empty());
  CHECK(why({.player = 1, .tick = 50}, "route").empty());
  CHECK_THAT(why_not_at(rehearsal.play(), 1, rule_type("cover"), "FS"), ContainsSubstring("team-mate"));
  CHECK(targets_for(rehearsal.play(), 1, rule_type("cover")) == Types{"ball", "carrier", "X"});
  CHECK(with_rule(rehearsal, {0}, against("avoid", "FS")).players[0].steps[0].size() == 2);
}

TEST_CASE("a passer's throw follows his drop, and each receiver pointed at is his next read") {
  Editor editor(play_with(
      {runner("Q", 0, {-5, 0}, {{route({{-2, 0}})}}), runner("X", 0, {0, 10}), runner("Y", 0, {0, -10})}));
  const RuleType& type = rule_type("throw");
  CHECK(with_target(editor.rehearsal(), {0, Slot::Order::with}, type, "X").players[0].steps.size() == 1);
  for (const char* name : {"Y", "X"}) editor.apply("read", with_target(editor.rehearsal(), {0}, type, name));
  CHECK(types_of(editor.play().players[0]) == Types{"route", "throw"});
  CHECK(summary_of(editor.play().players[0].steps[1][0]) == "throw Y, X");
  CHECK(with_policy(editor.play(), std::vector<PlayerId>{0}, "a.policy").players[0].steps[0].back() ==
        editor.play().players[0].steps[1][0]);
  CHECK_THROWS_WITH(with_target(editor.rehearsal(), {0}, type, "X"), ContainsSubstring("already names X"));
}

TEST_CASE("a back who is to take a hand-off gets the ball from the quarterback") {
  Play play = play_with({runner("Q", 0, {-2, 0}), runner("R", 0, {-7, 1}, {{route({{15, 0}})}})});
  play.players[0].role = "QB";
  const Rehearsal run(with_handoff(Rehearsal(play), 1, true));
  CHECK(run.ball(0).holder == 0);
  CHECK(likely_player(Rehearsal(play), 0, rule_type("throw"), 1) == 0);
  CHECK(likely_player(run, 0, rule_type("throw"), 1) == 1);
  CHECK(run.ball(run.last_tick()).holder == 1);
  CHECK(Rehearsal(with_handoff(run, 1, false)).ball(run.last_tick()).holder == 0);
}

TEST_CASE("a stroke is his on whom, or on whose line, it begins") {
  const Rehearsal rehearsal(one_on_one());
  CHECK(sketcher_at(rehearsal, 0, yards(5, 10.3), std::nullopt) == 1);
  CHECK(sketcher_at(rehearsal, 0, yards(5, 10.3), 0) == 0);
  CHECK(sketcher_at(rehearsal, 0, yards(11, 10.3), 2) == 0);
  CHECK(sketcher_at(rehearsal, 0, yards(11, -9), 2) == 2);
  CHECK(corner_at(rehearsal, 0, yards(15, 10.3))->index == 1);
  CHECK_FALSE(corner_at(rehearsal, 0, yards(12, 10)));
}

TEST_CASE("rules follow the players whom they name") {
  const Play renamed = with_name(one_on_one(), 0, "Zoë");
  CHECK(summary_of(renamed.players[1].steps[1][1]) == "leverage Zoë");
  CHECK(types_of(without_player(renamed, 0).players[0]) == Types{"wait"});
  CHECK(without_rule(renamed, 1, 1, 1).players[1].steps[1].size() == 1);
  CHECK(types_of(without_rule(renamed, 1, 1, 0).players[1]) == Types{"wait"});
}

TEST_CASE("a flipped play runs as a mirror image") {
  Play play = one_on_one();
  play.players.push_back(runner("LT", 0, {-1, 3}, {{against("block", "FS", {{"angle", 200.0}})}}));
  play.players.push_back(runner("RT", 0, {-1, -3}, {{route({{2, -5}})}}));
  const Rehearsal before(with_route(Rehearsal(play), {.player = 0, .tick = 60}, {yards(4, 10), yards(9, 4)}));
  const Rehearsal after(flipped(before.play()));
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    const Vec2 was = before.pose(id, 150).position;
    CHECK(glm::distance(after.pose(id, 150).position, Vec2(was.x, 160.0 / 3 * metres_per_yard - was.y)) <
          0.01);
  }
  CHECK(after.play().players[3].name == "RT");
  CHECK(flipped(after.play()) == before.play());
}

TEST_CASE("a team play keeps its sense when its play is edited") {
  const Play play = parse_play(R"({"version": 3, "referee": false, "ball": {"at": [40, 25]},
    "players": [{"name": "QB", "team": "offence", "role": "QB", "at": [-5, 0]},
                {"name": "X", "team": "offence", "role": "WR", "at": [0, 10]},
                {"name": "Z", "team": "offence", "role": "WR", "at": [0, -14]}],
    "team_plays": [{"name": "sweep",
      "roles": [{"name": "QB", "is": ["QB"]}, {"name": "wing", "side": "left"}],
      "states": [{"name": "go", "tasks": [{"for": "wing", "rules": [{"rule": "move", "target": "QB"}]}]}]}]})");

  SECTION("a role does not follow a player of the same name") {
    CHECK(with_name(play, 0, "Pat").team_plays == play.team_plays);
  }

  SECTION("the same player fills a role on the other side of a flipped play") {
    for (const Rehearsal& rehearsal : {Rehearsal(play), Rehearsal(flipped(play))}) {
      REQUIRE(rehearsal.problem().empty());
      CHECK(length_of(rehearsal.path(1, 0, 100)) > 3);
      CHECK(length_of(rehearsal.path(2, 0, 100)) == 0);
    }
  }
}

TEST_CASE("a formation replaces one team, and those who stay keep their rules") {
  const Play formation = formation_of(
      play_with({runner("X", 0, {0, -12}), runner("Y", 0, {0, 4}), runner("LB", 1, {5, 0})}), 0, "Twins");
  const Play play = with_formation(one_on_one(), formation);
  REQUIRE(play.players.size() == 4);
  CHECK(play.players[0].at == Vec2(0, -12));
  CHECK(types_of(play.players[0]) == Types{"route"});
  CHECK(types_of(play.players[2]) == Types{"wait", "cover"});
  CHECK(types_of(with_formation(play, formation_of(without_player(play, 0), 0, "")).players[1]) ==
        Types{"wait"});
}

TEST_CASE("every shipped formation can be put on an empty field") {
  for (const Library::Entry& entry : Library::shipped().entries) {
    if (!entry.is_formation()) continue;
    CHECK(Rehearsal(with_formation(new_play(entry.play.game), entry.play)).problem().empty());
  }
}

TEST_CASE("a mid-play edit leaves everyone's past exactly as it was") {
  for (PlayerId first = 0; const Library::Entry& entry : Library::shipped().entries) {
    if (entry.is_formation() || entry.play.game != "football") continue;
    const Rehearsal before(entry.play);
    std::vector<std::pair<PlayerId, std::size_t>> edits;
    for (PlayerId player = first++ % 3; player < before.play().players.size(); player += 3) {
      edits.emplace_back(player, before.last_tick() * (1 + (player + first) % 8) / 10);
    }
    // By then he runs on instinct, with no rule left.
    if (const auto carrier = before.ball(before.last_tick() * 9 / 10).holder)
      edits.emplace_back(*carrier, before.last_tick() * 9 / 10);
    for (const auto& [player, tick] : edits) {
      INFO(entry.play.name << ", " << before.play().players[player].name << ", tick " << tick);
      const Vec2 here = before.pose(player, tick).position;
      const Rehearsal after(with_route(before, {.player = player, .tick = tick}, {here, here + Vec2(-3, 6)}));
      CHECK(furthest_apart(before, after, tick) == 0);
      CHECK(leader_of(after.play().players[player].steps[after.pose(player, tick - 1).step]).type == "track");
      CHECK(leader_of(after.play().players[player].steps[after.pose(player, tick).step]).type == "route");
    }
  }
}

TEST_CASE("his past stays a track when the others change, and can be cut again") {
  const Rehearsal before(one_on_one());
  const Rehearsal once(with_rule(before, {.player = 1, .tick = 100}, against("pursue", "ball")));
  CHECK(types_of(once.play().players[1]) == Types{"track", "track", "pursue"});

  const Rehearsal elsewhere(with_route(once, {0}, {yards(0, 10), yards(3, -5)}));
  for (std::size_t tick = 0; tick <= 100; ++tick) {
    CHECK(glm::distance(elsewhere.pose(1, tick).position, before.pose(1, tick).position) < 0.02);
  }
  for (const std::size_t tick : {63, 140}) {
    const Rehearsal twice(with_rule(once, {.player = 1, .tick = tick}, wait(1)));
    CHECK(furthest_apart(once, twice, tick) == 0);
  }
}

TEST_CASE("what is left of his rules after a cut plays on much as before") {
  Play play = play_with({runner("X", 0, {0, 0}, {{wait(0.5)}, {route({{10, 0}, {8, 1}, {8, 9}})}})});
  const Rehearsal before(play);
  for (const std::size_t tick : {10, 60, 140, 180}) {
    play.players[0].steps = split_at(before, 0, tick).joined();
    CHECK(furthest_apart(before, Rehearsal(play), before.last_tick()) < 0.6);
  }
}

TEST_CASE("a soccer drill is sketched the same way") {
  Editor editor(new_play("soccer"));
  const Vec2 start = place_of(editor.play(), 1);
  editor.apply("route", with_route(editor.rehearsal(), {1},
                                   freehand({start, start + Vec2(8, 0), start + Vec2(8, -3)})));
  editor.apply("cover", with_rule(editor.rehearsal(), {8}, against("cover", editor.play().players[1].name)));
  const Rehearsal before = editor.rehearsal();
  CHECK(glm::distance(before.pose(1, before.last_tick()).position, start + Vec2(8, -3)) < 0.8);
  editor.apply("wait", with_rule(before, {.player = 8, .tick = 70}, wait(1)));
  CHECK(furthest_apart(before, editor.rehearsal(), 70) == 0);
  CHECK_THROWS_WITH(without_player(editor.play(), 1), ContainsSubstring("both full sides"));
  CHECK(std::ranges::count(rules_on_offer(editor.play()), &rule_type("throw")) == 0);
}

TEST_CASE("the shipped drill passes twice, scores and ends") {
  const Rehearsal drill(open_play(project_file("examples/drills/give-and-go.play.json")));
  Types events;
  for (const Event& event : drill.events()) events.push_back(event.name);
  CHECK(events == Types{"pass", "pass", "shot", "goal"});
  CHECK(drill.time_of(drill.last_tick()) < drill.events().back().time + 1.6);
}

TEST_CASE("a saved play reopens and runs identically") {
  const Scratch folder;
  Editor editor(shipped("slant-flat"));
  editor.apply("name", with_name(editor.play(), 7, "D'Andre \"<b>Zoë</b>\""));
  editor.apply("modify",
               with_rule(editor.rehearsal(), {.player = 15, .tick = 60}, against("pursue", "ball")));
  editor.save_as(folder / "a.play.json");
  CHECK_FALSE(editor.changed());
  const Editor reopened = Editor::open(folder / "a.play.json");
  CHECK(reopened.play() == editor.play());
  CHECK(furthest_apart(reopened.rehearsal(), editor.rehearsal(), editor.rehearsal().last_tick()) == 0);
}

TEST_CASE("a play whose policy has gone still opens, and can be repaired") {
  const Scratch folder;
  std::filesystem::create_directory(folder / "plays");
  store_play(with_policy(one_on_one(), std::vector<PlayerId>{1}, folder / "gone.policy"),
             folder / "plays/a.play.json");
  CHECK_THAT(contents(folder / "plays/a.play.json"), ContainsSubstring("\"../gone.policy\""));
  Editor editor = Editor::open(folder / "plays/a.play.json");
  CHECK_THAT(editor.rehearsal().problem(), ContainsSubstring("'CB'") && ContainsSubstring("gone.policy"));
  editor.apply("move", with_player_at(editor.play(), 2, yards(9, 9)));
  editor.apply("remove", without_rule(editor.play(), 1, 1, 0));
  CHECK(editor.rehearsal().problem().empty());
}

TEST_CASE("unsaved work outlives its editor") {
  const Scratch folder;
  const auto file = folder / "it's mine.play.json";
  save_play(one_on_one(), file);
  {
    Editor editor = Editor::open(file);
    editor.apply("flip", flipped(editor.play()));
    const Autosave autosave = Autosave::in(folder / "drafts");
    autosave.keep(editor);
    CHECK(abandoned_drafts(folder / "drafts").empty());
  }
  CHECK(load_play(file) == one_on_one());
  const std::vector<Draft> drafts = abandoned_drafts(folder / "drafts");
  REQUIRE(drafts.size() == 1);
  Editor restored = drafts[0].restore();
  CHECK(restored.play() == flipped(one_on_one()));
  CHECK(restored.changed());
  restored.save_as(restored.file());
  Autosave(drafts[0].file).keep(restored);
  CHECK(load_play(file) == flipped(one_on_one()));
  CHECK(std::filesystem::is_empty(folder / "drafts"));
}

}  // namespace understudy::test
