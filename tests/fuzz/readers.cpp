#include "tests/fuzz/readers.hpp"

#include <cstring>
#include <fstream>

#include <nlohmann/json.hpp>

#include "animation/labels.hpp"
#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"
#include "datasets/goals_file.hpp"
#include "datasets/json.hpp"
#include "datasets/match_files.hpp"
#include "datasets/pins_file.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/schema_file.hpp"
#include "datasets/tracking_files.hpp"
#include "engine/play/file.hpp"
#include "engine/play/stage.hpp"
#include "engine/play/trace.hpp"
#include "games/soccer/style.hpp"
#include "neural/training/checkpoint.hpp"
#include "playbook/editing/choices.hpp"
#include "sdk/performer.hpp"
#include "studies/blind_test.hpp"
#include "studies/experiment/experiment.hpp"
#include "studies/motion_training.hpp"

namespace understudy::test {
namespace {

namespace fs = std::filesystem;
using Path = const fs::path&;

const fs::path root = UNDERSTUDY_ROOT;

const Policy& stored_policy() {
  static const Policy policy = must(Policy::load(root / "tests/stored/version-2.policy"));
  return policy;
}

void act(Path file) {
  const Policy policy = must(Policy::load(file));
  Performer performer(policy);
  static_cast<void>(performer.set_difficulty(1));
  Situation situation(policy.schema());
  static const Recording met = read_recording(root / "tests/stored/version-3.policy.journal");
  for (const Episode& episode : (policy.schema() == met.schema ? met : policy.teaching()).episodes) {
    for (const Sample& sample : episode.samples) {
      situation.assign(sample.situation);
      performer.decide(situation);
    }
  }
}

void play(Path file) {
  const Play play = load_play(file);
  World world = stage(play);
  run_for(game_named(play.game), world, 0.2);
  parse_play(text_of(play));
}

void resume(Path file) {
  const neural::TrainState trainee{stored_policy().tuning()->parts[0].network};
  neural::Checkpoint checkpoint{7, {trainee}, trainee};
  must(neural::attempt([&] { return checkpoint.resume(file), true; }));
}

void answer(Path file) {
  Situation situation(stored_policy().schema());
  read_situation(parse_json(must(read_file(file))), situation);
}

void table(Path file) {
  plain::read_table(Table(file), {.actions = {"pedal"}});
}

void log_of_play(Path file) {
  plain::read_table(Table(file));
}

void minari(Path file) {
  const fs::path episode = file.parent_path() / "0";
  fs::create_directory(episode);
  fs::copy(file, episode, fs::copy_options::overwrite_existing);
  read_recording(file.parent_path() / "metadata.json");
}

void match(Path file) {
  read_match(file.parent_path());
}

/// Each entry of a zip file has its checksum in two places.
void reseal_zip(std::string& bytes) {
  const auto field = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    if (at + size <= bytes.size()) std::memcpy(&value, &bytes[at], size);
    return value;
  };
  for (std::size_t at = bytes.find("PK\1\2"); at < bytes.size() && at + 46 <= bytes.size();
       at = bytes.find("PK\1\2", at + 1)) {
    const std::size_t entry = field(at + 42, 4);
    const std::size_t data = entry + 30 + field(entry + 26, 2) + field(entry + 28, 2);
    if (data > bytes.size()) continue;
    const std::uint32_t checksum = crc32(std::string_view(bytes).substr(data, field(at + 20, 4)));
    for (const std::size_t place : {at + 16, entry + 14})
      std::memcpy(&bytes[place], &checksum, sizeof checksum);
  }
}

void passes(Path file) {
  read_tracking({file.parent_path()});
}

/// Checksums would stop nearly every change at the door, so they are made right again.
void reseal(std::string& bytes) {
  if (bytes.starts_with("PK")) reseal_zip(bytes);
  constexpr std::size_t head = 12;
  for (std::size_t at = 8; bytes.starts_with("UNDER") && at + head <= bytes.size();) {
    std::uint64_t length = 0;
    std::memcpy(&length, &bytes[at], sizeof length);
    length = std::min<std::uint64_t>(length, bytes.size() - at - head);
    std::string block;
    append_block(block, std::string_view(bytes).substr(at + head, length));
    bytes.replace(at, block.size(), block);
    at += block.size();
  }
}

}  // namespace

const std::vector<FileReader>& file_readers() {
  const std::string stored = "tests/stored/version-";
  const std::string seeds = "tests/fuzz/seeds/";
  static const std::vector<FileReader> all{
      {"journal", stored + "1.journal", [](Path file) { read_recording(file); }},
      {"policy", stored + "2.policy", act},
      {"shipped-policy", stored + "3.policy", act},
      {"checkpoint", stored + "1.checkpoint", resume},
      {"motion", stored + "1.motion", [](Path file) { must(animation::Motion::load(file)).stride({}, 0.3); }},
      {"play", stored + "2.play.json", play},
      {"board", stored + "5.play.json", play},
      {"practice", stored + "1.practice.json", [](Path file) { text_of(load_practice_plan(file)); }},
      {"team-play", stored + "3.play.json", play},
      {"map", stored + "1.map", [](Path file) { game_named("squad").info.maps->opening(file, 1); }},
      {"schema", stored + "1.schema.toml",
       [](Path file) { parse_schema(schema_toml(read_schema(file)), ""); }},
      {"team", stored + "1.team.toml", [](Path file) { soccer::load_style(file); }},
      {"goals", stored + "1.goals.toml",
       [](Path file) { read_goals(file, game_named("soccer").rewards(0)); }},
      {"experiment", stored + "1.experiment.toml", [](Path file) { experiment::Experiment::read(file); }},
      {"pins", stored + "1.pins.json", [](Path file) { read_pins(file, stored_policy().schema()); }},
      {"choices", stored + "1.corrections.json", [](Path file) { Choices::load(file); }},
      {"answers", stored + "1.answers.json",
       [](Path file) { score_blind_test(root / "tests/stored/version-1.key.json", {file}); }},
      {"situation", seeds + "other/situation.json", answer},
      {"table", seeds + "other/drive.csv", table},
      {"log", seeds + "other/log.csv", log_of_play},
      {"spaced", seeds + "other/spaced.txt", log_of_play},
      {"json-lines", seeds + "other/steps.jsonl", log_of_play},
      {"numpy", seeds + "other/steps.npz", log_of_play},
      {"parquet", seeds + "other/steps.parquet", log_of_play},
      {"minari-tables", seeds + "minari/part-0.arrow", minari},
      {"unity-masks", seeds + "other/masks.demo", [](Path file) { read_recording(file); }},
      {"godot", seeds + "other/godot.json", [](Path file) { read_recording(file); }},
      {"unity", "../shared/data/demonstrations/unity/ExpertBasic.demo",
       [](Path file) { read_recording(file); }},
      {"bvh", seeds + "other/walk.bvh", [](Path file) { animation::examples_of(load_clip(file)); }},
      {"nfl", seeds + "nfl/week1.csv", [](Path file) { read_tracking({file}); }},
      {"nfl-throws", seeds + "nfl-2026/input.csv", passes},
      {"nfl-flights", seeds + "nfl-2026/output.csv", passes},
      {"vests", seeds + "vests/players.csv", match},
      {"vests-metadata", seeds + "vests/metadata.json", match},
      {"tracker", seeds + "tracker/positions.csv", match},
      {"kloppy", seeds + "kloppy/match.csv", match},
      {"kloppy-players", seeds + "kloppy/players.csv", match},
      {"tracab-flat-metadata", seeds + "tracab-flat/match.xml", match},
      {"tracab", seeds + "tracab/match.dat", match},
      {"tracab-metadata", seeds + "tracab/match.xml", match},
      {"epts", seeds + "epts/match.txt", match},
      {"epts-metadata", seeds + "epts/match.xml", match},
      {"epts-events", seeds + "epts/events.json", match},
      {"skillcorner", seeds + "skillcorner/match.jsonl", match},
      {"skillcorner-metadata", seeds + "skillcorner/match.json", match},
      {"metrica", seeds + "metrica/home.csv", match},
      {"wide-table", seeds + "wide/match.csv", match},
      {"table-metadata", seeds + "wide/metadata.json", match},
      {"table-events", seeds + "wide/events.csv", match},
      {"long-table", seeds + "long/match.csv", match}};
  return all;
}

Feeder::Feeder(const FileReader& reader, const fs::path& folder)
    : reader_(reader),
      file_(folder / fs::path(reader.seed).filename()),
      seed_(must(read_file(root / reader.seed))) {
  if (reader.seed.starts_with("tests/fuzz")) fs::copy((root / reader.seed).parent_path(), folder);
}

bool Feeder::accepts(std::string bytes) const {
  reseal(bytes);
  std::ofstream(file_, std::ios::binary) << bytes;
  try {
    reader_.read(file_);
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

}  // namespace understudy::test
