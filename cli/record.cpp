#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/recording_file.hpp"
#include "recorder/journal.hpp"
#include "studies/cloning.hpp"

namespace understudy::cli {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::string game = default_game().info.name;
  Lesson lesson;
  Output output;
  bool json = false;
};

void record_to(const fs::path& path, const Game& game, const Lesson& lesson) {
  const auto journal = must(Journal::open(path, game.schema(), labels_of(game, lesson)));
  const std::uintmax_t header_size = fs::file_size(path);
  try {
    game.record(lesson, *journal, progress_bar("Recording"));
    must(journal->sync());
  } catch (const Refusal&) {
    if (journal->sync() && fs::file_size(path) == header_size) fs::remove(path);
    throw;
  }
}

void run(Options options) {
  options.output.check({});
  const Game& game = game_named(options.game);
  if (options.lesson.teacher.empty()) options.lesson.teacher = game.teachers().front();
  const fs::path journal = fs::path(options.output.path) += ".journal";
  if (fs::exists(journal)) {
    throw Refusal(
        formatted("{0}: a recording to this name was interrupted, or is still running; keep it with "
                  "'understudy import {0} -o NAME.h5', then delete it",
                  journal.string()));
  }

  record_to(journal, game, options.lesson);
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
  command.option("--teacher", options.lesson.teacher, "One of the game's teachers [its first]");
  command.number("--minutes", options.lesson.minutes, 0.01, 1440.0, "Of game time");
  command.defaulted("--seed", options.lesson.seed, "The same seed gives the same recording");
  add_output_options(command, options.output, "The recording to write, X.h5");
  command.json(options.json);
}

const bool added = add_command("record", "Record a scripted teacher", define, run);

}  // namespace
}  // namespace understudy::cli
