// The manual's C++ is quoted from here.
#include <catch2/catch_test_macros.hpp>

#include "datasets/recording_file.hpp"
#include "engine/play/file.hpp"
#include "engine/play/spread.hpp"
#include "engine/play/stage.hpp"
#include "engine/play/trace.hpp"
#include "neural/tune.hpp"
#include "playbook/editing/correct.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/editing/routes.hpp"
#include "recorder/journal.hpp"
#include "sdk/agent.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

namespace fs = std::filesystem;

const Schema& jumping() {
  static const Schema schema = *Schema::make({{Sensor::number("gap")}, {Actuator::button("jump")}});
  return schema;
}

Status record_a_tick(const fs::path& path, const Schema& schema, const Policy& policy) {
  auto journal = Journal::open(path, schema);
  if (!journal) return journal.error();
  Agent agent(policy, {.pace = {1.0 / 60, 6}, .journal = journal->get()});
  return agent.watch(Situation(schema).set("gap", 1), Action(schema));
}

TEST_CASE("the manual's agent records to a journal") {
  const Scratch folder;
  REQUIRE(record_a_tick(folder / "monday.journal", jumping(), Policy(jumping())));
  CHECK(read_journal(folder / "monday.journal")->recording.sample_count() == 1);
}

/// Only compiled, since it works in the current folder.
[[maybe_unused]] double copy_a_recording() {
  const RecordingStream drive = open_recording("drive.h5");
  double reward = 0;
  drive.for_each_piece([&](const Piece& piece) {
    for (const Sample& sample : piece.samples) reward += sample.reward;
  });
  write_recording("copy.h5", drive);
  return reward;
}

TEST_CASE("the manual's code runs a play, edits it and corrects it") {
  const fs::path file = project_file("examples/plays/mesh.play.json");
  World world = stage(load_play(file));
  run_for(game_named("football"), world, 3.0);
  const Spread spread = spread_of(load_play(file), 20);
  CHECK(world.time > 1);
  CHECK(spread.outcomes.size() == 20);

  const World start = stage(load_play(file));
  const Polyline stroke{start.players[7].position, start.players[7].position + Vec2{15, 0}};
  const Vec2 spot = start.players[15].position + Vec2{4, 1};
  Editor editor = Editor::open(file);
  editor.apply("route", with_route(editor.rehearsal(), {.player = 7, .tick = 0}, stroke));
  const Advice advice = advise(editor.rehearsal(), {.player = 15, .tick = 90, .spot = spot});
  CHECK(editor.undo_name() == "route");
  CHECK(!advice.options.empty());
}

class Duel final : public Environment {
  std::vector<std::string> rewards() const override { return {"damage", "distance"}; }
  const Step& reset(std::uint64_t seed) override;
  const Step& step(const Action& action) override;
};

const Environment::Step& Duel::reset(std::uint64_t /*seed*/) {
  static const Step only{Situation(jumping()).set("gap", 1), {0, 0}};
  return only;
}

const Environment::Step& Duel::step(const Action& /*action*/) {
  return reset(0);
}

/// Only compiled, since it would take two minutes.
[[maybe_unused]] Result<Policy> tuned_for_damage(const Policy& policy) {
  Result<Policy> tuned =
      tune(policy, [] { return std::make_unique<Duel>(); }, {.goals = {{"damage", 1}}, .minutes = 2});
  return tuned;
}

}  // namespace
}  // namespace understudy::test
