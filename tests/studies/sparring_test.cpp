#include "studies/sparring.hpp"

#include <set>

#include <catch2/matchers/catch_matchers_string.hpp>

#include "common/refusal.hpp"
#include "engine/arena.hpp"
#include "engine/engine.hpp"
#include "learner/score/matrix.hpp"
#include "neural/tune.hpp"
#include "sdk/performer.hpp"
#include "studies/baselines.hpp"
#include "studies/cloning.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using Catch::Matchers::ContainsSubstring;

namespace {

/// The sums of an episode's rewards.
Values play(Environment& environment, Driver& driver, std::uint64_t seed) {
  Values sums(environment.rewards().size());
  for (const auto* step = &environment.reset(seed); step->ending == Ending::unfinished;) {
    step = &environment.step(driver.decide(step->situation).action);
    std::ranges::transform(sums, step->rewards, sums.begin(), std::plus{});
  }
  return sums;
}

}  // namespace

TEST_CASE("an arena pays what the game counts, and seats whom a match would") {
  const TeamGame& game = team_game_named("soccer");
  const Team other = game.scripted_team("buckland");
  for (const Seat seat : {Seat::field_players, Seat::nearest_to_ball}) {
    std::set<PlayerId> asked;
    const auto environment = arena(game, game.rewards(1), [&](const Cloned<Rule>& rule, std::uint64_t seed) {
      return Bout{game.line_up(other, game.seated_team(rule, seat), seed), 1, 120};
    });
    double lead = 0;
    double control = 0;
    std::size_t decisions = 0;
    for (const auto* step = &environment->reset(2); step->ending == Ending::unfinished; ++decisions) {
      asked.insert(step->agent);
      step = &environment->step(Action(game.schema()));
      lead += step->rewards[0];
      control += step->rewards[1];
    }
    CHECK(*asked.begin() > 5);
    CHECK((seat == Seat::field_players ? decisions >= 4800 : decisions < 1300));
    if (seat == Seat::nearest_to_ball) continue;
    CHECK(lead < 0);
    CHECK(control < 0);
  }
}

TEST_CASE("brief tuning makes a soccer clone stronger and weaker") {
  const TeamGame& game = team_game_named("soccer");
  const Policy clone = must(Policy::learn(record_lesson(game, {"long-ball", 5, 1})));
  const Policy tuned =
      must(tune(clone, sparring(game, clone, usual_pool(game, clone)), {.decisions = 600'000}));
  const auto share_at = [&](float difficulty) {
    Side side = side_of(game, tuned);
    must(side.driver->set_difficulty(difficulty));
    return play_matches(game, side, {"long-ball"}, {.matches = 10}).goal_share;
  };
  const double usual = share_at(0);
  CHECK(share_at(1) > usual + 0.05);
  CHECK(share_at(-1) < usual - 0.1);

  const auto lead_over_chasers = [&](bool adaptive) {
    Side side = side_of(game, tuned);
    side.adaptive = adaptive;
    const MatchResult total = play_matches(game, side, {"chasers"}, {.matches = 6}).total;
    return total[0].statistics.goals - total[1].statistics.goals;
  };
  CHECK(lead_over_chasers(true) < 0.75 * lead_over_chasers(false));
}

TEST_CASE("a football defence spars a down at a time, and pays for the yards that it gives up") {
  const Game& game = game_named("football");
  const Policy policy = must(Policy::learn(record_lesson(game, {"zone", 2, 1})));
  const auto environment = sparring(game, policy, usual_pool(game, policy))();
  CHECK(environment->rewards().front() == "concede_few_yards");
  Performer taught(policy);
  Performer idle{Policy(game.schema())};
  double with_teaching = 0;
  double without = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    with_teaching += play(*environment, taught, seed)[0];
    without += play(*environment, idle, seed)[0];
  }
  CHECK(without < with_teaching);
  CHECK(with_teaching < 0);
  CHECK_THROWS_WITH(sparring(game, policy, {"man"}), ContainsSubstring("cannot play offence"));
  CHECK_THROWS_WITH(sparring(game_named("soccer"), policy, {"buckland"}),
                    ContainsSubstring("not learned from soccer"));
}

TEST_CASE("the nearest neighbour repeats a sample that it has seen") {
  const Recording recording = test::scripted(test::everything(), 2, 50, test::do_everything);
  Cloned<Driver> driver = nearest_neighbour(recording);
  Situation situation(recording.schema);
  for (const Sample& sample : recording.episodes[1].samples) {
    situation.assign(sample.situation);
    REQUIRE(same_values(driver->decide(situation).action.values(), sample.action));
  }
}

TEST_CASE("DAgger brings a network nearer to the teacher in the situations that it gets itself into") {
  const TeamGame& game = team_game_named("soccer");
  const Recording recording = record_lesson(game, {"dribbling", 0.5, 1});
  const auto error_in_own_play = [&](int rounds) {
    const Cloned<Driver> driver =
        clone_with_dagger(game, recording, {"dribbling", 4, 1}, rounds, {.units = 32, .rates = {3e-3}});
    double error = 0;
    const auto compare = [&](const Coaching::Moment& moment) {
      error += learner::agree(moment.decision.action["move"], moment.taught["move"], 2) ? 0 : 1;
      return Coaching::Call::play_on;
    };
    MemorySink sink(game.schema());
    game.coach({"dribbling", 2, 9}, {*driver, compare}, sink, {});
    return error;
  };
  CHECK(error_in_own_play(2) < 0.8 * error_in_own_play(0));
}
