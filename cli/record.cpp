#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/own_game.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/recording_file.hpp"
#include "recorder/journal.hpp"
#include "studies/cloning.hpp"
#include "studies/outside/series.hpp"

namespace understudy::cli {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::string game = default_game().info.name;
  OwnGame own_game;
  Lesson lesson;
  std::string against;
  Output output;
  bool json = false;
};

void record_to(const fs::path& path, const Schema& schema, const Labels& labels, const auto& play) {
  const auto journal = must(Journal::open(path, schema, labels));
  const std::uintmax_t header_size = fs::file_size(path);
  try {
    play(*journal);
    must(journal->sync());
  } catch (const Refusal& refusal) {
    if (!journal->sync()) throw;
    if (fs::file_size(path) > header_size)
      throw Refusal(formatted("{}. What was recorded until then is in {}", refusal.what(), path.string()));
    fs::remove(path);
    throw;
  }
}

void record_our_game(const fs::path& path, Options& options) {
  if (!options.against.empty()) throw CLI::ValidationError("--against", "it is for your own game");
  const Game& game = game_named(options.game);
  if (options.lesson.teacher.empty()) options.lesson.teacher = game.teachers().front();
  record_to(path, game.schema(), labels_of(game, options.lesson),
            [&](Sink& sink) { game.record(options.lesson, sink, progress_bar("Recording")); });
}

void record_own_game(const fs::path& path, Options& options) {
  const auto program = options.own_game.open(nullptr);
  Lesson& lesson = options.lesson;
  lesson.teacher = outside::Contestant::scripted(*program, lesson.teacher).name;
  record_to(path, program->schema(), {{"teacher", lesson.teacher}, {"seed", std::to_string(lesson.seed)}},
            [&](Sink& sink) {
              outside::record(program, lesson, options.against, sink, progress_bar("Recording"));
            });
}

void run(Options options) {
  options.output.check({});
  const fs::path journal = fs::path(options.output.path) += ".journal";
  if (fs::exists(journal)) {
    throw Refusal(
        formatted("{0}: a recording to this name was interrupted, or is still running; keep it with "
                  "'understudy import {0} -o NAME.h5', then delete it",
                  journal.string()));
  }

  (options.own_game.given() ? record_own_game : record_our_game)(journal, options);
  RecordingStream recording = open_recording(journal);
  for (Episode& episode : recording.outline.episodes) episode.recording.clear();
  write_recording(options.output.path, recording, options.output.force);
  fs::remove(journal);

  const nlohmann::ordered_json report{{"episodes", recording.lengths.size()},
                                      {"samples", recording.sample_count()}};
  if (options.json) return print_json(report, 2);
  std::cout << formatted("Wrote {}: {} samples of {} in {} episodes\n", options.output.path.string(),
                         recording.sample_count(), options.lesson.teacher, recording.lengths.size());
}

void define(Command& command, Options& options) {
  command.defaulted("--game", options.game, "Which game to record in");
  options.own_game.add_options(command);
  command.option("--against", options.against, "In your own game, the other side [its first script]");
  command.option("--teacher", options.lesson.teacher, "One of the game's teachers [its first]");
  command.number("--minutes", options.lesson.minutes, 0.01, 1440.0, "Of game time");
  command.defaulted("--seed", options.lesson.seed, "The same seed gives the same recording");
  add_output_options(command, options.output, "The recording to write, X.h5");
  command.json(options.json);
}

const bool added = add_command("record", "Record a scripted teacher", define, run);

}  // namespace
}  // namespace understudy::cli
