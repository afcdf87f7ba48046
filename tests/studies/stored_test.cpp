// tests/stored has a file of every format and version. They are never made again: a change must still open
// them.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "animation/motion.hpp"
#include "common/refusal.hpp"
#include "datasets/goals_file.hpp"
#include "datasets/pins_file.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/schema_file.hpp"
#include "engine/play/file.hpp"
#include "engine/play/trace.hpp"
#include "games/soccer/style.hpp"
#include "learner/inspect.hpp"
#include "neural/training/checkpoint.hpp"
#include "playbook/editing/choices.hpp"
#include "playbook/editing/drafts.hpp"
#include "playbook/teaching/backup.hpp"
#include "sdk/performer.hpp"
#include "studies/blind_test.hpp"
#include "studies/experiment/experiment.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

std::filesystem::path stored(const std::string& name) {
  return project_file("tests/stored/version-" + name);
}

TEST_CASE("stored teaching opens whole") {
  const Recording recording = read_recording(stored("1.h5"));
  REQUIRE(recording.sample_count() == 48);
  CHECK(recording.episodes[5].samples[7].situation == Values{7.5});
  CHECK(read_schema(stored("1.schema.toml")) == recording.schema);
  CHECK(std::ranges::equal(read_recording(stored("1.journal")).episodes, recording.episodes, {},
                           &Episode::samples, &Episode::samples));

  const Policy policy = must(Policy::load(stored("2.policy")));
  CHECK((policy.teaching().episodes == recording.episodes));
  const std::vector<Pin> pins = read_pins(stored("1.pins.json"), policy.schema());
  CHECK(pins.at(0).name == "stops");
  Performer performer(policy, {.likeliest = true});
  must(performer.set_difficulty(1));
  CHECK(performer.decide(Situation(policy.schema()).set("mile", 5)).action.category("pedal") == "brake");

  const neural::TrainState trainee{policy.tuning()->parts[0].network};
  neural::Checkpoint checkpoint{7, {trainee}, trainee};
  checkpoint.resume(stored("1.checkpoint"));
  CHECK(checkpoint.critic.steps == 12);
  CHECK(checkpoint.rounds.at(0).decisions == 500);

  const Teaching unsaved = Backup::read(stored("1.unsaved"));
  CHECK(unsaved.base.sample_count() == 40);
  CHECK(unsaved.taught.size() == 1);
  CHECK(unsaved.forgotten.at(0).to == 3);
}

// Its journal holds what it did when it was shipped, with the quality as the reward. Between them, the
// actuators of these use every part of a model but its movement and the distance left to a point.
TEST_CASE("a shipped policy decides as it did") {
  const std::string version = GENERATE("3", "6", "7");
  Policy policy = must(Policy::load(stored(version + ".policy")));
  if (GENERATE(false, true)) policy = must(Policy::from_bytes(policy.to_bytes()));
  const Recording then = read_recording(stored(version + ".policy.journal"));
  REQUIRE(then.sample_count() == 200);
  Performer performer(policy, {.seed = 1});
  Situation situation(policy.schema());
  for (const Sample& sample : then.episodes[0].samples) {
    situation.assign(sample.situation);
    const Decision& decision = performer.decide(situation);
    REQUIRE(same_action(policy, decision.action.values(), sample.action));
    REQUIRE(std::abs(decision.quality - sample.reward) < 0.01);
  }
}

TEST_CASE("a policy of format version 1 opens whole") {
  const Policy policy = must(Policy::load(stored("1.policy")));
  CHECK(policy.sample_count() == 40);
  CHECK_FALSE(policy.tuning());
  Situation situation(policy.schema());
  Performer performer(policy);
  CHECK(performer.decide(situation.set("mile", 3)).action.category("pedal") == "go");
  CHECK(performer.decide(situation.set("mile", 36)).action.category("pedal") == "brake");
}

TEST_CASE("stored plays, settings and studies open") {
  for (const auto& [name, players] :
       {std::pair{"1.play.json", 22}, {"2.play.json", 22}, {"3.play.json", 8}, {"5.play.json", 11}}) {
    const Play play = load_play(stored(name));
    const World start = stage(play);
    World world = start;
    run_for(game_named(play.game), world, 2);
    CHECK(std::ssize(world.players) >= players);
    CHECK_FALSE(std::ranges::equal(world.players, start.players, {}, &Player::position, &Player::position));
  }
  CHECK(load_practice_plan(stored("1.practice.json")).blocks.at(1).play->board.marks.size() == 1);
  const Scratch drafts;
  std::filesystem::copy(stored("1.drafts"), drafts.path());
  CHECK(abandoned_drafts(drafts.path()).at(0).play.notes == "unsaved");
  CHECK(Choices::load(stored("1.corrections.json")).liking("route", "speed") == 0.5);
  CHECK(game_named("squad").info.maps->opening(stored("1.map"), 1).players.size() == 5);
  CHECK(soccer::load_style(stored("1.team.toml")).shot_range == 12);
  CHECK(read_goals(stored("1.goals.toml"), game_named("soccer").rewards(0)).at("score") == 0.5F);
  CHECK(experiment::Experiment::read(stored("1.experiment.toml")).contenders.at(1).name == "the teacher");
  CHECK(score_blind_test(stored("1.key.json"), {stored("1.answers.json")}).answered == 2);
  const animation::Motion motion = must(animation::Motion::load(stored("1.motion")));
  CHECK(motion.kicks.size() == 1);
  CHECK(motion.stride({}, 0).cadence == 1.25);
}

}  // namespace
}  // namespace understudy::test
