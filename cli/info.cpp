#include <iostream>

#include <nlohmann/json.hpp>

#include "animation/motion.hpp"
#include "cli/command.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/file_kind.hpp"
#include "datasets/files.hpp"
#include "datasets/goals_file.hpp"
#include "datasets/json.hpp"
#include "datasets/match_files.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/schema_file.hpp"
#include "datasets/words.hpp"
#include "engine/game.hpp"
#include "engine/play/file.hpp"
#include "engine/team_game.hpp"
#include "learner/policy.hpp"
#include "learner/tuning/tuning.hpp"
#include "playbook/sharing/practice.hpp"
#include "studies/experiment/comparison.hpp"

namespace understudy::cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

struct Options {
  fs::path file;
  bool json = false;
};

struct Facts {
  Json summary;
  std::optional<Schema> schema;
};

Facts facts_of(const char* type, const Recording& outline, std::size_t samples) {
  Labels labels = outline.labels;
  labels.erase(words_label);
  return {{{"type", type}, {"episodes", outline.episodes.size()}, {"samples", samples}, {"labels", labels}},
          outline.schema};
}

Facts facts_of(const Policy& policy) {
  const Recording& teaching = policy.teaching();
  Facts facts = facts_of("policy", teaching, teaching.sample_count());
  if (policy.is_shipped()) facts.summary["shipped"] = true;
  if (policy.tuning()) facts.summary["tuned_for"] = policy.tuning()->goals;
  return facts;
}

Facts facts_of(const Tracking& match) {
  double ball_frames = 0;
  for (const Spell& spell : match.ball.spells) ball_frames += static_cast<double>(spell.path.size());
  const auto share = [&](double frames) {
    return std::round(100 * frames / static_cast<double>(match.frames)) / 100;
  };
  return {{{"type", "match"},
           {"teams", match.teams},
           {"pitch", {match.pitch.x, match.pitch.y}},
           {"frame_rate", match.frame_rate},
           {"frames", match.frames},
           {"seconds", match.seconds()},
           {"players", match.players.size()},
           {"events", match.events.size()},
           {"kicks", std::ranges::count_if(match.events, &TrackedEvent::kick)},
           {"ball_in_sight", share(ball_frames - static_cast<double>(match.ball.guessed.frames.size()))},
           {"dead_ball_frames", match.dead.frames.size()}}};
}

Facts facts_of(const Play& play) {
  Facts facts{{{"type", "play"},
               {"game", play.game},
               {"name", play.name},
               {"players", play.players.size()},
               {"seconds", play.seconds}}};
  for (const TeamPlay& team_play : play.team_plays) facts.summary["team_plays"].push_back(team_play.name);
  return facts;
}

Facts facts_of(const fs::path& file) {
  const FileKind kind = kind_of(file);
  std::vector<std::string> rewards{"reward"};
  for (const Game* game : games()) {
    if (kind == FileKind::map && game->info.maps != nullptr)
      return {{{"type", "map"},
               {"game", game->name()},
               {"players", game->info.maps->opening(file, 1).players.size()}}};
    for (const int team : {0, 1}) std::ranges::copy(game->rewards(team), std::back_inserter(rewards));
  }
  switch (kind) {
    case FileKind::policy:
      return facts_of(must(Policy::load(file)));
    case FileKind::match:
      return facts_of(read_match(file));
    case FileKind::play:
      return facts_of(load_play(file));
    case FileKind::practice_plan: {
      const PracticePlan plan = load_practice_plan(file);
      return {{{"type", "practice"},
               {"name", plan.name},
               {"blocks", plan.blocks.size()},
               {"minutes", minutes_before(plan)}}};
    }
    case FileKind::motion:
      return {{{"type", "motion"}, {"kicks", must(animation::Motion::load(file)).kicks.size()}}};
    case FileKind::schema:
      return {{{"type", "schema"}}, read_schema(file)};
    case FileKind::goals:
      return {{{"type", "goals"}, {"goals", read_goals(file, rewards)}}};
    case FileKind::experiment:
      return {{{"type", "experiment"}, {"runs", experiment::Comparison(file).runs().size()}}};
    case FileKind::team:
      team_game_named(default_game().name()).scripted_team(file.string());
      return {{{"type", "team"}}};
    case FileKind::recording: {
      const RecordingStream recording = open_recording(file);
      const bool journal = type_of(file) == FileType::journal;
      if (!journal) recording.for_each_piece([](const Piece& /*checked*/) {});
      return facts_of(journal ? "journal" : "recording", recording.outline, recording.sample_count());
    }
    case FileKind::table:
      throw Refusal(file.string() + ": this is a table; make a recording of it with 'understudy import'");
    case FileKind::folder:
    case FileKind::playbook:
      throw Refusal(file.string() +
                    ": this folder holds no soccer tracking of a known form. Name one file, or make a "
                    "recording of its other data with 'understudy import'");
    default:
      throw Refusal(file.string() + (trimmed(must(read_file(file, 4096))).empty()
                                         ? ": the file is empty"
                                         : ": this is not a recording, journal, policy, play, schema, team "
                                           "or goals file, or its start is damaged"));
  }
}

void run(const Options& options) {
  Facts facts = facts_of(options.file);
  if (options.json) {
    if (facts.schema) facts.summary["schema"] = schema_json(*facts.schema);
    return print_json(facts.summary, 2);
  }
  for (const auto& [key, value] : facts.summary.items()) {
    if (!value.empty())
      std::cout << key << ": " << (value.is_string() ? value.get<std::string>() : json_text(value)) << '\n';
  }
  if (facts.schema) std::cout << '\n' << schema_toml(*facts.schema);
}

void define(Command& command, Options& options) {
  command.required(
      "file", options.file,
      "A recording, journal, policy, play, map, schema, team, experiment, motion or soccer match");
  command.json(options.json);
}

const bool added = add_command("info", "Check one of Understudy's files and say what it holds", define, run);

}  // namespace
}  // namespace understudy::cli
