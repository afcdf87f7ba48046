#include <cstdlib>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"
#include "engine/agent_driver.hpp"
#include "engine/engine.hpp"
#include "engine/rules/learned.hpp"
#include "engine/team_game.hpp"
#include "tests/support/files.hpp"

// A change in how a game or a policy plays shows as a difference from the text in tests/playthroughs/.
namespace understudy {
namespace {

/// Where a change is meant, UNDERSTUDY_UPDATE=1 writes the file anew.
void check_against_stored(const std::string& name, const std::string& text) {
  const std::filesystem::path file = test::project_file("tests/playthroughs") / (name + ".txt");
  if (std::getenv("UNDERSTUDY_UPDATE") != nullptr) must(replace_file(file, text));
  CHECK(text == must(read_file(file)));
}

std::string hash_of(const Values& values) {
  return formatted("{:08x}",
                   crc32({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)}));
}

Recording lesson_of(const Game& game, const std::string& teacher, double minutes) {
  MemorySink sink(game.schema());
  game.record({teacher, minutes, 1}, sink, {});
  return sink.recording;
}

std::string narrated(const Game& game, World& world) {
  std::string text;
  for (std::size_t told = 0; const int second : {0, 1, 2, 4, 8, 16}) {
    step_until(game, world, second);
    for (; told < world.events.size(); ++told)
      text += formatted("{:.2f} s: {}\n", world.events[told].time, world.events[told].name);
    text += formatted("At {} s, the ball is at {:.2f} {:.2f}\n", second, world.ball.position.x,
                      world.ball.position.y);
    for (PlayerId id = 0; const Player& player : world.players)
      text += formatted("  {:<16}{:8.2f}{:8.2f}  {}\n", player.name, player.position.x, player.position.y,
                        world.orders[id++].rule_name());
  }
  return text;
}

TEST_CASE("every game plays and teaches as its stored playthrough says") {
  const Game& game = *GENERATE(from_range(games()));
  World world = game.reset(1);
  std::string text = narrated(game, world);
  for (const std::string& teacher : game.teachers()) {
    const Recording lesson = lesson_of(game, teacher, 1.1);
    Values numbers;
    for (const Episode& episode : lesson.episodes) {
      numbers.push_back(static_cast<float>(episode.ending));
      for (const Sample& sample : episode.samples) {
        numbers.push_back(static_cast<float>(sample.time));
        for (const Values* part : {&sample.situation, &sample.action})
          for (const float value : *part) numbers.push_back(std::isnan(value) ? -1e9F : value);
      }
    }
    text +=
        formatted("{} teaches {} samples in {} episodes, the last named '{}', with the hash {}\n", teacher,
                  lesson.sample_count(), lesson.episodes.size(), lesson.episodes.back().id, hash_of(numbers));
  }
  check_against_stored(std::string(game.name()), text);
}

TEST_CASE("a soccer policy decides as its stored playthrough says", "[long]") {
  const TeamGame& game = team_game_named("soccer");
  const Cloned<Driver> driver = agent_driver(game, must(Policy::learn(lesson_of(game, "buckland", 2))));
  World world =
      game.line_up(game.driven_team(*driver, Seat::field_players), game.scripted_team("buckland"), 2);
  const std::string text = narrated(game, world);
  Values decisions;
  Situation situation(game.schema());
  const std::unique_ptr<Driver> shown = driver->clone();
  for (const Episode& episode : lesson_of(game, "short-passing", 1).episodes) {
    for (const Sample& sample : episode.samples) {
      situation.assign(sample.situation);
      const Decision& decision = shown->decide(situation);
      decisions.push_back(decision.quality);
      for (const float value : decision.action.values())
        decisions.push_back(std::isnan(value) ? -1e9F : value);
    }
  }
  check_against_stored("soccer-policy", text + "Shown another teacher's play, its decisions have the hash " +
                                            hash_of(decisions) + "\n");
}

}  // namespace
}  // namespace understudy
