#include "playbook/teaching/spectator.hpp"

#include <fstream>

#include "recorder/journal.hpp"
#include "sdk/agent.hpp"
#include "tests/support/files.hpp"
#include "tests/support/teaching.hpp"

using namespace understudy;
using namespace understudy::test;

namespace {

Schema dodging(const std::string& sensor = "rock") {
  return ok(Schema::make({.sensors = {Sensor::number(sensor)}, .actuators = {Actuator::button("dodge")}}));
}

/// A teacher and a clone, who record to one journal ten times a second.
struct Duel {
  explicit Duel(const std::filesystem::path& file, const Schema& schema = dodging())
      : journal(ok(Journal::open(file, schema))),
        teacher(Policy(schema), {.pace = {0.1}, .journal = journal.get()}),
        clone(teacher.policy(), {.pace = {0.1}, .journal = journal.get()}) {}

  void play(int ticks) {
    Situation situation(journal->schema());
    for (int tick = 0; tick < ticks; ++tick) {
      situation.assign(Values{static_cast<float>(tick % 10)});
      ok(teacher.watch(situation, Action(journal->schema()).set("dodge", tick % 10 < 3 ? 1 : 0)));
      ok(clone.act(situation).status);
      for (Agent* agent : {&teacher, &clone}) ok(agent->reward(1));
    }
    ok(journal->sync());
  }

  std::unique_ptr<Journal> journal;
  Agent teacher, clone;
};

}  // namespace

TEST_CASE("a spectator follows the clone at the pace of play, into its next episode") {
  const Scratch folder;
  Spectator spectator(folder / "game.journal");
  spectator.read();
  spectator.advance(1);
  CHECK(spectator.recent().empty());
  ok(spectator.journal().health);

  Duel duel(folder / "game.journal");
  duel.play(200);
  spectator.read();
  spectator.advance(0);
  CHECK(spectator.taught() == 200);
  CHECK(spectator.played() == 200);
  CHECK(spectator.playing().size() == 2);
  CHECK(spectator.recent().back().driver == DrivenBy::policy);
  CHECK(spectator.recent().back().reward == 1);
  const double behind = spectator.recent().back().time;
  CHECK(std::abs(behind - 18.7) < 0.11);
  spectator.advance(0.5);
  CHECK(std::abs(spectator.recent().back().time - behind - 0.5) < 0.11);

  spectator.judge_by(ok(Policy::learn(spectator.recording())));
  CHECK(spectator.qualities().size() == spectator.recent().size());
  CHECK(spectator.qualities().back() > 0.8F);

  for (Agent* agent : {&duel.teacher, &duel.clone}) ok(agent->end_episode());
  duel.play(5);
  spectator.read();
  for (int frame = 0; frame < 2; ++frame) spectator.advance(10);
  CHECK(spectator.followed() == 3U);
  CHECK(spectator.qualities().size() == 5);
  CHECK(spectator.recording().sample_count() ==
        ok(read_journal(folder / "game.journal")).recording.sample_count());
}

TEST_CASE("a spectator outlasts a torn end, a restarted game and a replaced journal") {
  const Scratch folder;
  const std::filesystem::path file = folder / "game.journal";
  Spectator spectator(file);
  const auto look = [&] {
    spectator.read();
    for (int frame = 0; frame < 2; ++frame) spectator.advance(10);
  };
  Duel(file).play(20);
  std::ofstream(file, std::ios::app) << "half a rec";
  look();
  ok(spectator.journal().health);
  CHECK(spectator.taught() == 20);

  Duel(file).play(30);
  look();
  CHECK(spectator.taught() == 50);
  CHECK(spectator.recent().size() == 30);
  CHECK(spectator.replacements() == 0);

  std::filesystem::remove(file);
  Duel(file, dodging("stone")).play(60);
  look();
  CHECK(spectator.replacements() == 1);
  CHECK(spectator.taught() == 60);
  CHECK(spectator.recording().schema.sensor("stone") != nullptr);

  folder.write("game.journal", "These are only notes.");
  look();
  CHECK(failure(spectator.journal().health).ends_with("it is not a journal"));
  CHECK(spectator.recent().empty());
}
