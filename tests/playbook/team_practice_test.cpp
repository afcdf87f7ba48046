#include "playbook/teaching/team_practice.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/refusal.hpp"
#include "engine/team/calling.hpp"
#include "tests/engine/team/support.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

struct Field {
  void run(double seconds, const std::function<Input()>& input = [] { return Input(); }) {
    for (long tick = std::lround(seconds * 30); tick > 0; --tick) practice.tick(input());
  }
  static void learn(Notebook& notebook) {
    const Notebook::Draft draft = notebook.draft();
    notebook.adopt(draft, draft.teaching.learn());
  }
  Vec2 at(PlayerId player) const { return practice.world().players[player].position; }

  Play play = shipped_team_play("react-to-fire");
  Notebook roles{Policy(squad_game().schema())};
  Notebook calls{Policy(calling_schema(play))};
  TeamPractice practice{play, roles, &calls};
};

/// A scripted leader's habit: column where it is narrow, line in the open, and hold when fired on.
std::string usual_call(const World& world) {
  Situation situation(squad_game().schema());
  squad_game().sense(world, members_of(world, 0).front(), situation);
  return situation["contact"][0] > 0 ? "hold" : situation["room"][0] < 25 ? "column" : "line";
}

}  // namespace

TEST_CASE("the team follows a person's lead, and any member can be taken over and handed back") {
  Field field;
  REQUIRE(field.practice.driven() == 0);
  const Vec2 start = field.at(1);
  field.run(2);
  CHECK(glm::distance(field.at(1), start) < 2);
  field.run(6, [&] { return Input{.destination = Vec2(11, field.at(0).y + 3)}; });
  CHECK(field.at(1).y > start.y + 5);
  CHECK(glm::distance(field.at(1), field.at(0)) < 5);

  field.practice.drive(1);
  field.run(8);
  CHECK(glm::distance(field.at(1), field.at(0)) > 10);
  field.practice.drive({});
  field.run(8);
  CHECK(glm::distance(field.at(1), field.at(0)) < 7);
  CHECK(field.roles.policy().sample_count() == 0);
}

TEST_CASE("a member who is driven by hand does not hold up his half's bound") {
  Field field;
  field.practice.drive(3);
  field.run(100);
  CHECK(field.practice.world().time_of("alpha_set"));
  CHECK_FALSE(field.practice.world().time_of("timed_out"));
}

TEST_CASE("takes are replayed around the next role, and the understudy then plays every role") {
  Field field;
  field.practice.change_ground(project_file("examples/maps/yard.map"));
  const std::array<Vec2, 4> places{{{}, {-2, 0}, {0, -2}, {0, 2}}};
  std::array<Vec2, 4> ends{};
  for (PlayerId role = 0; role < 4; ++role) {
    field.practice.drive(role);
    field.practice.begin_take();
    field.run(8, [&] { return Input{.destination = role == 0 ? Vec2(75, 11) : field.at(0) + places[role]}; });
    ends[role] = field.at(role);
    for (PlayerId earlier = 0; earlier < role; ++earlier) CHECK(field.at(earlier) == ends[earlier]);
  }
  field.practice.end_take();
  CHECK(field.roles.draft().teaching.recording().episodes.size() == 4);

  Field::learn(field.roles);
  field.practice.drive({});
  field.practice.let_understudy_play(true);
  field.run(8);
  CHECK(field.practice.world().orders[2].rule_name() == "learned");
  for (PlayerId role = 0; role < 4; ++role) CHECK(glm::distance(field.at(role), ends[role]) < 1);

  field.practice.undo_take();
  CHECK_FALSE(field.practice.has_take(3));
  CHECK(field.roles.draft().teaching.recording().episodes.size() == 3);
}

TEST_CASE("which play to call is learned from a leader's calls, and made on new maps") {
  Field field;
  field.practice.drive({});
  field.practice.teach_calls(true);
  for (int map = 0; map < 12; ++map, field.practice.change_ground()) {
    field.run(30, [&] {
      const std::string call = usual_call(field.practice.world());
      if (call != field.practice.run().play->name) field.practice.call(call);
      return Input();
    });
  }
  Field::learn(field.calls);
  const Scratch folder;
  must(field.calls.fitted().save(folder / "calls.policy"));
  field.play.caller = "calls.policy";

  std::map<std::string, double> wanted;
  std::map<std::string, double> made;
  for (std::uint64_t seed = 100; seed < 110; ++seed) {
    for (World world = stage(field.play, seed, folder.path()); world.time < 30;
         run_for(squad_game(), world, 0.5)) {
      ++wanted[usual_call(world)];
      if (running(world).play->name == usual_call(world)) ++made[usual_call(world)];
    }
  }
  for (const std::string call : {"hold", "line", "column"}) {
    CAPTURE(call, wanted[call]);
    // It takes a second to be sure of a call, and many a narrow place is passed in two.
    CHECK(made[call] > (call == "column" ? 0.3 : 0.7) * wanted[call]);
  }

  field.play.calls.pop_back();
  CHECK_THROWS_WITH(stage(field.play, 1, folder.path()),
                    Catch::Matchers::ContainsSubstring("was not learned from these calls"));
}
