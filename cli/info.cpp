#include <iostream>

#include <nlohmann/json.hpp>

#include "animation/motion.hpp"
#include "cli/command.hpp"
#include "core/file.hpp"
#include "datasets/files.hpp"
#include "datasets/goals_file.hpp"
#include "datasets/json.hpp"
#include "datasets/match_files.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/refusal.hpp"
#include "datasets/schema_file.hpp"
#include "datasets/text.hpp"
#include "learner/policy.hpp"
#include "learner/tuning/tuning.hpp"
#include "sim/game.hpp"
#include "sim/play/file.hpp"
#include "sim/soccer/style.hpp"
#include "studies/experiment/comparison.hpp"

namespace understudy::cli::info_command {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

struct Facts {
  Json summary;
  std::optional<Schema> schema;
};

Facts facts_of(const char* type, const Recording& outline, std::size_t samples) {
  return {{{"type", type},
           {"episodes", outline.episodes.size()},
           {"samples", samples},
           {"labels", outline.labels}},
          outline.schema};
}

Facts facts_of(const Policy& policy) {
  const Recording& teaching = policy.teaching();
  Facts facts = facts_of("policy", teaching, teaching.sample_count());
  if (policy.is_shipped()) facts.summary["shipped"] = true;
  if (policy.tuning()) facts.summary["tuned_for"] = policy.tuning()->goals;
  return facts;
}

Facts facts_of(const TrackedMatch& match) {
  double ball_frames = 0;
  for (const Spell& spell : match.ball.spells) ball_frames += static_cast<double>(spell.path.size());
  const auto share = [&](double frames) {
    return std::round(100 * frames / static_cast<double>(match.frames)) / 100;
  };
  Facts facts{{{"type", "match"},
               {"teams", match.teams},
               {"pitch", {match.pitch.x, match.pitch.y}},
               {"frame_rate", match.frame_rate},
               {"frames", match.frames},
               {"seconds", match.seconds()},
               {"players", match.players.size()},
               {"events", match.events.size()},
               {"kicks", std::ranges::count_if(match.events, &TrackedMatch::Event::kick)},
               {"ball_in_sight", share(ball_frames - static_cast<double>(match.ball.guessed.frames.size()))},
               {"dead_ball_frames", match.dead.frames.size()}}};
  return facts;
}

Facts facts_of_text(const fs::path& file) {
  const std::string start = must(read_file(file, 1 << 20));
  const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  if (first == std::string::npos) throw Refusal(file.string() + ": the file is empty");
  const auto mentions = [&](std::string_view word) { return start.find(word) != std::string::npos; };
  if (start[first] == '{') {
    const Play play = load_play(file);
    Facts facts{{{"type", "play"},
                 {"game", play.game},
                 {"name", play.name},
                 {"players", play.players.size()},
                 {"seconds", play.seconds}}};
    for (const TeamPlay& team_play : play.team_plays) facts.summary["team_plays"].push_back(team_play.name);
    return facts;
  }
  for (const Game* game : games()) {
    if (!game->has_maps() || lower_case(file.extension().string()) != ".map") continue;
    return {{{"type", "map"}, {"game", game->name()}, {"players", game->opening(file, 1).players.size()}}};
  }
  if (has_samples_name(file))
    throw Refusal(file.string() + ": this is a table; make a recording of it with 'understudy import'");
  if (!mentions("=") || mentions(std::string_view("\0", 1))) {
    throw Refusal(file.string() +
                  ": this is not a recording, journal, policy, play, schema, team or goals file, or its "
                  "start is damaged");
  }
  if (mentions("[[tasks]]") || mentions("[[contenders]]"))
    return {{{"type", "experiment"}, {"runs", experiment::Comparison(file).runs().size()}}};
  if (mentions("sensors") || mentions("actuators")) return {{{"type", "schema"}}, read_schema(file)};
  std::vector<std::string> rewards{"reward"};
  for (const Game* game : games()) {
    for (const int team : {0, 1}) std::ranges::copy(game->rewards(team), std::back_inserter(rewards));
  }
  if (mentions("[goals]")) return {{{"type", "goals"}, {"goals", read_goals(file, rewards)}}};
  soccer::load_style(file);
  return {{{"type", "team"}}};
}

Facts facts_of(const fs::path& file) {
  if (!matches_in({file}).empty()) return facts_of(read_match(file));
  if (fs::is_directory(file)) {
    throw Refusal(
        file.string() +
        ": this folder holds no soccer tracking of a known form. Name one file, or make a recording of "
        "its other data with 'understudy import'");
  }
  const FileType type = type_of(file);
  if (extension_of(file) == ".motion" || must(read_file(file, 8)) == animation::motion_magic)
    return {{{"type", "motion"}, {"kicks", must(animation::Motion::load(file)).kicks.size()}}};
  if (type == FileType::policy) return facts_of(must(Policy::load(file)));
  if (type == FileType::other) return facts_of_text(file);
  const RecordingStream recording = open_recording(file);
  if (type == FileType::journal) return facts_of("journal", recording.outline, recording.sample_count());
  recording.for_each_piece([](const Piece& /*checked*/) {});
  return facts_of("recording", recording.outline, recording.sample_count());
}

void print_info(const fs::path& file, bool json) {
  const auto text_of = [](const Json& value, int indent = -1) {
    return value.is_string() ? value.get<std::string>() : json_text(value, indent);
  };
  Facts facts = facts_of(file);
  if (json) {
    if (facts.schema) facts.summary["schema"] = schema_json(*facts.schema);
    std::cout << text_of(facts.summary, 2) << '\n';
    return;
  }
  for (const auto& [key, value] : facts.summary.items()) {
    if (!value.empty()) std::cout << key << ": " << text_of(value) << '\n';
  }
  if (facts.schema) std::cout << '\n' << schema_toml(*facts.schema);
}

const bool added =
    add_command("info", "Check one of Understudy's files and say what it holds", [](CLI::App& command) {
      const auto file = std::make_shared<fs::path>();
      command
          .add_option(
              "file", *file,
              "A recording, journal, policy, play, map, schema, team, experiment, motion or soccer match")
          ->required();
      const CLI::Option* json = command.add_flag("--json", "Print one JSON document");
      command.callback([=] { print_info(*file, json->as<bool>()); });
    });

}  // namespace
}  // namespace understudy::cli::info_command
