#include "playbook/editing/team_plays.hpp"

#include <catch2/catch_test_macros.hpp>

#include "engine/play/check.hpp"
#include "engine/play/shipped.hpp"
#include "tests/playbook/support.hpp"

namespace understudy::test {
namespace {

TEST_CASE("renaming the parts of a team play leaves it whole") {
  for (const std::string& name : shipped_team_plays()) {
    INFO(name);
    const Play before = shipped_team_play(name);
    Play play = before;
    for (const bool back : {false, true}) {
      const auto other = [&](const std::string& own) { return back ? own.substr(4) : "our " + own; };
      for (std::size_t index = 0; index < play.team_plays.size(); ++index) {
        TeamPlay& team_play = play.team_plays[index];
        rename_team_play(play, index, other(team_play.name));
        for (const TeamPlay::Role& role : team_play.roles)
          rename_doer(team_play, role.name, other(role.name));
        for (std::size_t state = 0; state < team_play.states.size(); ++state)
          rename_state(team_play, state, other(team_play.states[state].name));
      }
      CHECK_NOTHROW(check_play(play));
      CHECK((play == before) == back);
    }
  }
}

TEST_CASE("a team play is built up from nothing, and what is removed takes its mentions with it") {
  Play play = shipped("mesh");
  add_team_play(play, player_called(play, "Y"));
  TeamPlay& team_play = play.team_plays[0];
  add_state(team_play);
  team_play.states[1].tasks = {
      {.who = "role 1", .steps = {{new_task_rule(play, team_play, rule_type("route"))}}}};
  const Rehearsal run(play);
  const PlayerId end = *player_called(play, "Y");
  CHECK(run.pose(end, 20).position == place_of(play, end));
  CHECK(glm::distance(run.pose(end, 130).position, place_of(play, end) + Vec2(8 * metres_per_yard, 0)) < 1.5);
  CHECK(free_doers(team_play, team_play.states[1]).empty());

  remove_state(team_play, 1);
  CHECK(team_play.states[0].on.at(0).to == TeamPlay::end);
  remove_doer(team_play, "role 1");
  CHECK((team_play.states[0].tasks.empty() && team_play.states[0].on.empty()));
  CHECK_NOTHROW(check_play(play));
}

TEST_CASE("every rule on offer for a task can be added as it comes") {
  for (Play play : {shipped("mesh"), open_play(project_file("examples/drills/wall-pass.play.json")),
                    shipped_team_play("walk-in")}) {
    add_team_play(play);
    TeamPlay& team_play = play.team_plays.back();
    for (const RuleType* type : task_rules(play)) {
      INFO(play.game << ": " << type->name);
      CHECK((type->name != "formation" || play.game == "squad"));
      if (grammar_of(play).never_alone.contains(type->name)) continue;
      team_play.states[0].tasks[0].steps = {{new_task_rule(play, team_play, *type)}};
      CHECK(Rehearsal(play).problem().empty());
    }
  }
}

}  // namespace
}  // namespace understudy::test
