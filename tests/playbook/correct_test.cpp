#include "playbook/editing/correct.hpp"

#include "games/football/generate.hpp"
#include "learner/policy.hpp"
#include "playbook/editing/instruct.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/editing/routes.hpp"
#include "recorder/sink.hpp"
#include "tests/playbook/support.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

constexpr double quarter_yard = 0.25 * metres_per_yard;

/// The first player should be where he is in `wanted`.
Advice advice_for(const Play& play, const Play& wanted, std::size_t tick, const Choices& choices = {}) {
  return advise(Rehearsal(play), {0, tick, Rehearsal(wanted).pose(0, tick).position}, choices);
}

void check_winner(const Advice& advice, std::string_view kind) {
  REQUIRE_FALSE(advice.options.empty());
  const Option& best = advice.options.front();
  INFO(best.text);
  CHECK(best.kind == kind);
  CHECK(best.miss < quarter_yard);
  CHECK(best.preview().pose(0, best.path.size() - 1).position == best.path.back());
}

Play receiver(std::vector<WrittenStep> steps) {
  return play_with({runner("X", 0, {0, 10}, std::move(steps)), runner("CB", 1, {6, 10.5})});
}

Play defender(WrittenStep step) {
  return play_with(
      {runner("CB", 1, {3, 10}, {std::move(step)}), runner("X", 0, {0, 10}, {{route({{30, 0}}, 4)}})});
}

WrittenRule go() {
  return {"route", {{"path", Path{{40, 0}}}}};
}

}  // namespace

TEST_CASE("each kind of option wins on a case made for it") {
  SECTION("leverage") {
    const auto with = [](const char* side, double distance) {
      return defender(
          {against("cover", "X"), against("leverage", "X", {{"side", side}, {"distance", distance}})});
    };
    const Advice advice = advice_for(with("inside", 1), with("outside", 2), 150);
    check_winner(advice, "leverage distance");
    CHECK_THAT(advice.options[0].text, ContainsSubstring("outside"));
  }
  SECTION("leverage that he did not have") {
    const Play wanted = defender({against("cover", "X"), against("leverage", "X", {{"distance", 2.0}})});
    check_winner(advice_for(defender({against("cover", "X")}), wanted, 150), "leverage distance");
  }
  SECTION("a zone's landmark") {
    const auto with = [](double across) {
      return defender({{"zone", {{"path", Path{{6, across}}}, {"radius", 1.0}}}});
    };
    check_winner(advice_for(with(-8), with(-11), 200), Option::zone_landmark);
  }
  SECTION("cover distance") {
    const auto with = [](double distance) {
      return defender({against("cover", "X", {{"distance", distance}})});
    };
    check_winner(advice_for(with(1.5), with(4), 150), "cover distance");
  }
  SECTION("avoid distance") {
    const auto with = [](double distance) {
      return receiver({{go(), against("avoid", "CB", {{"distance", distance}})}});
    };
    check_winner(advice_for(with(1.5), with(3.5), 90), "avoid distance");
  }
  SECTION("route speed") {
    check_winner(advice_for(receiver({{route({{40, 0}}, 5)}}), receiver({{route({{40, 0}}, 7)}}), 150),
                 "route speed");
  }
  SECTION("player speed") {
    Play faster = receiver({{go()}});
    faster.players[0].forty = 4.5;
    check_winner(advice_for(receiver({{go()}}), faster, 150), Option::player_speed);
  }
  SECTION("an earlier wait") {
    check_winner(advice_for(receiver({{wait(1.5)}, {go()}}), receiver({{wait(0.6)}, {go()}}), 150),
                 "wait time");
  }
  SECTION("an earlier block") {
    const auto with = [](double seconds) {
      return receiver({{against("block", "CB", {{"seconds", seconds}})}, {route({{0, -30}})}});
    };
    check_winner(advice_for(with(3), with(2.2), 200), "block time");
  }
  SECTION("a new route") {
    const Advice advice = advise(Rehearsal(receiver({{route({{10, 0}})}})), {0, 150, yards(9, 12)});
    check_winner(advice, Option::new_route);
    CHECK(setting_of<Polyline>(advice.options[0].play.players[0].steps[0][0], "path")->back() == Vec2(9, 2));
  }
  SECTION("an eased track") {
    const Rehearsal rehearsal(defender({against("cover", "X")}));
    const Advice advice = advise(rehearsal, {0, 150, rehearsal.pose(0, 150).position + Vec2(1, 1)});
    check_winner(advice, Option::eased_track);
    const Rehearsal eased = advice.options[0].preview();
    CHECK(furthest_apart(rehearsal, eased, 60) == 0);
    // He then takes up his rule again.
    CHECK(glm::distance(eased.pose(0, 250).position, rehearsal.pose(0, 250).position) < 0.3);
  }
}

TEST_CASE("a track can be corrected into a route") {
  const Rehearsal tracked(
      with_rule(Rehearsal(receiver({{route({{40, 0}}, 6)}})), {.player = 0, .tick = 240}, wait(1)));
  const Advice advice = advise(tracked, {0, 150, tracked.pose(0, 150).position + Vec2(0, 1.5)});
  check_winner(advice, Option::new_route);
  CHECK(types_of(advice.options[0].play.players[0]) == std::vector<std::string>{"track", "route"});
}

TEST_CASE("a spot out of reach is reported with the nearest that he could reach") {
  const Rehearsal rehearsal(receiver({{route({{5, 0}})}}));
  const Advice advice = advise(rehearsal, {0, 100, yards(0, -15)});
  REQUIRE(advice.nearest);
  // He gains 3.5 yd/s each second.
  CHECK(glm::distance(*advice.nearest, yards(0, 3)) < 0.1);
  for (const Option& option : advice.options)
    CHECK(option.miss == glm::distance(option.path.back(), *advice.nearest));
  CHECK(std::ranges::min(advice.options, {}, &Option::miss).miss < 0.01);
  CHECK_FALSE(advise(rehearsal, {0, 100, yards(0, 4)}).nearest);
}

TEST_CASE("options are ranked by what the coach chose before") {
  const Scratch folder;
  const Play play = receiver({{go()}});
  const Play slower = receiver({{route({{40, 0}}, 6.5)}});
  Choices choices = Choices::load(folder / "choices.json");
  for (int time = 0; time < 2; ++time) {
    const Advice advice = advice_for(play, slower, 150, choices);
    if (time == 0) check_winner(advice, "route speed");
    accept(advice,
           std::ranges::find(advice.options, Option::player_speed, &Option::kind) - advice.options.begin(),
           choices);
  }
  choices.save(folder / "choices.json");
  check_winner(advice_for(play, slower, 150, Choices::load(folder / "choices.json")), Option::player_speed);

  CHECK_THROWS_WITH(Choices::load(folder.write("new.json", R"({"version": 2})")),
                    ContainsSubstring("update Understudy"));
  CHECK_THROWS_WITH(Choices::load(folder.write("cut.json", R"({"version": 1, "lik)")),
                    ContainsSubstring("delete it"));
}

TEST_CASE("a soccer player can be corrected") {
  Play play = new_play("soccer");
  const Vec2 start = place_of(play, 1);
  const Rehearsal rehearsal(with_route(Rehearsal(play), {1}, {start, start + Vec2(0, 12)}));
  const Advice advice = advise(rehearsal, {1, 120, start + Vec2(0, 7)});
  CHECK(advice.options[0].kind == "route speed");
  CHECK(advice.options[0].miss < quarter_yard);
}

TEST_CASE("a learned soccer player is taught by a correction too") {
  const Scratch folder;
  const Game& game = game_named("soccer");
  MemorySink sink(game.schema());
  game.record({"buckland", 0.3, 1}, sink, {});
  REQUIRE(Policy::learn(sink.recording, {}, {.threads = 1})->save(folder / "a.policy"));
  const Rehearsal rehearsal(with_policy(new_play("soccer"), std::vector<PlayerId>{3}, folder / "a.policy"));
  const Advice advice = advise(rehearsal, {3, 100, rehearsal.pose(3, 100).position + Vec2(-1, 2)});
  const auto taught = std::ranges::find(advice.options, Option::taught_policy, &Option::kind);
  REQUIRE(taught != advice.options.end());
  CHECK(taught->miss < 1);
}

TEST_CASE("correcting a learned player teaches a copy of his policy") {
  const Scratch folder;
  const Game& game = game_named("football");
  MemorySink sink(game.schema());
  game.record({"man", 0.5, 1}, sink, {});
  REQUIRE(Policy::learn(sink.recording, {}, {.threads = 1})->save(folder / "backs.policy"));
  const std::string original = contents(folder / "backs.policy");

  Random random(5);
  const Play play = football::generate_play(random, "man");
  const PlayerId back = std::ranges::find(play.players, "DB", &Assignment::role) - play.players.begin();
  Editor editor(with_policy(play, std::vector{back}, folder / "backs.policy"));
  CHECK(editor.rehearsal().quality_of(back));
  const Rehearsal modified(
      with_policy(editor.rehearsal(), 63, std::vector{back, back + 1}, folder / "backs.policy"));
  CHECK(furthest_apart(editor.rehearsal(), modified, 63) == 0);
  CHECK(modified.pose(back + 1, 70).quality);
  Choices choices;
  for (const char* name : {"backs-coached.policy", "backs-coached-2.policy"}) {
    const Wish wish{back, 110, editor.rehearsal().pose(back, 110).position + Vec2(0, 1.2)};
    const Advice advice = advise(editor.rehearsal(), wish);
    for (const Option& option : advice.options) UNSCOPED_INFO(option.kind << " " << option.miss);
    REQUIRE(advice.options[0].kind == Option::taught_policy);
    CHECK_FALSE(std::filesystem::exists(folder / name));
    editor.apply("correct", accept(advice, 0, choices));
    editor.save_as(folder / "a.play.json");
    CHECK_THAT(contents(folder / "a.play.json"), ContainsSubstring(name));
    const Editor reopened = Editor::open(folder / "a.play.json");
    CHECK(glm::distance(reopened.rehearsal().pose(back, 110).position, wish.spot) < 0.4);
    CHECK(reopened.rehearsal().pose(back, 110).position == advice.options[0].path.back());
    CHECK_THROWS_WITH(accept(advice, 0, choices), ContainsSubstring("left as it is"));
  }
  CHECK(contents(folder / "backs.policy") == original);
}

}  // namespace understudy::test
