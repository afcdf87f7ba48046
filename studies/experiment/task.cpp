#include "datasets/editing.hpp"
#include "datasets/file_kind.hpp"
#include "datasets/files.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/recording_file.hpp"
#include "engine/drive_rules.hpp"
#include "studies/cloning.hpp"
#include "studies/experiment/reading.hpp"
#include "studies/ghost.hpp"

namespace understudy::experiment {
namespace {

namespace fs = std::filesystem;
using Kind = Task::Kind;

constexpr std::size_t fewest_episodes = 5;

/// A few long episodes are cut into stretches, so that some can be held out.
Recording in_enough_episodes(Recording recording) {
  constexpr std::size_t stretches = 10;
  if (recording.episodes.size() >= fewest_episodes) return recording;
  const std::size_t length = recording.sample_count() / stretches + 1;
  for (const Episode& episode : std::exchange(recording.episodes, {})) {
    for (std::size_t from = 0; from < episode.samples.size(); from += length)
      recording.episodes.push_back(part_of(episode, from, std::min(from + length, episode.samples.size())));
  }
  if (recording.episodes.size() < 2) throw Refusal("it has too few samples to hold any out");
  return recording;
}

Task read_tracked(const Section& section, NamedFiles& files) {
  section.allow_only({"name", "learn", "check", "roles", "where", "seconds", "shares"});
  Task task{section.text("name", "tracking"), Kind::ghosts, section.numbers("shares", {1}, 0.001, 1)};
  task.game = &game_for(Sport::american_football);
  task.seconds = section.number("seconds", task.seconds, 0.1, 60);
  task.filter.roles = section.has("roles") ? section.texts("roles") : std::vector<std::string>{"DB", "LB"};
  section.at("roles", [&] { task.filter.check({}); });
  for (const std::string& condition : section.texts("where"))
    section.at("where", [&] { task.filter.where.emplace_back(condition); });
  for (const char* key : {"learn", "check"}) {
    const std::string name = section.text(key);
    (key[0] == 'l' ? task.to_learn : task.to_check) =
        section.at(key, [&] { return read_tracking({files.note(name)}, task.filter).plays; });
  }
  GhostStudy study{std::move(task.to_check), {task.filter, task.seconds}};
  LeftOut left_out;
  study.keep_usable(left_out);
  task.to_check = std::move(study.plays);
  if (task.to_learn.empty()) section.refuse("learn", "no play is left to learn from");
  if (task.to_check.empty()) section.refuse("check", "no play is left to measure");
  for (const Tracking& play : task.to_check) {
    if (std::ranges::count(task.to_learn, play.game, &Tracking::game) > 0)
      section.refuse("check",
                     "the game " + in_quotes(play.game) + " is in 'learn' too; split the tracking by game");
  }
  return task;
}

Task read_demonstrations(const Section& section, NamedFiles& files) {
  section.allow_only({"name", "demonstrations", "actions", "shares"});
  const std::string name = section.text("demonstrations");
  const std::vector<std::string> actions = section.texts("actions");
  Task task{section.text("name", name_of_recording(name)), Kind::agreement,
            section.numbers("shares", {1}, 0.001, 1)};
  task.demonstrations = section.at("demonstrations", [&] {
    const std::vector<fs::path> found = files_in({files.note(name)});
    if (found.size() > 1)
      throw Refusal("it holds several files; make one recording of them with 'understudy import'");
    if (kind_of(found[0]) == FileKind::recording)
      return in_enough_episodes(teachers_part(read_recording(found[0])));
    return in_enough_episodes(plain::read_table(Table(found[0]), {.actions = actions}));
  });
  return task;
}

}  // namespace

Task read_task(const Section& section, NamedFiles& files) {
  if (section.has("program") || section.has("environment")) return read_outside_task(section, files);
  if (section.has("demonstrations")) return read_demonstrations(section, files);
  if (section.has("learn") || section.has("check")) return read_tracked(section, files);
  if (!section.has("teacher"))
    section.refuse("teacher",
                   "a task needs a 'teacher', 'demonstrations', a 'program', an 'environment', or tracking "
                   "to 'learn' and 'check'");
  const std::string name = lower_case(section.text("game", default_game().info.name));
  const Game& game = *section.at("game", [&] { return &game_named(name); });
  const bool matches = dynamic_cast<const TeamGame*>(&game) != nullptr;
  if (!matches && game.info.drives == nullptr)
    section.refuse("game", "a task with a 'teacher' needs a game that has matches, not " + in_quotes(name));
  std::vector<std::string> keys{"name", "game", "teacher", "against", "minutes", "matches"};
  if (matches) keys.emplace_back("match_minutes");
  section.allow_only(keys);
  const std::string teacher = section.text("teacher");
  const std::string against =
      section.text("against", matches ? teacher : game.info.drives->scripts_for(0).front());
  Task task{section.text("name", teacher), matches ? Kind::matches : Kind::drives,
            section.numbers("minutes", {10}, 0.1, 1440)};
  task.game = &game;
  task.matches = section.count("matches", task.matches, 1, 100'000);
  task.match_minutes = section.number("match_minutes", task.match_minutes, 0.1, 1440);
  section.at("teacher", [&] { record_lesson(game, {task.teacher = files.script_or_file(teacher), 0.001}); });
  section.at("against", [&] { check_script(task, task.against = files.script_or_file(against), 0); });
  return task;
}

void check_script(const Task& task, const std::string& name, int team) {
  if (task.kind == Kind::scores) return require_one_of("script", name, task.facts.scripts);
  if (task.kind == Kind::drives) return void(task.game->info.drives->unit_named(name, team));
  const TeamGame& game = team_game_named(task.game->name());
  team_for(game, side_named(game, name));
}

const Schema& Task::schema() const {
  return kind == Kind::scores      ? facts.schema
         : kind == Kind::agreement ? demonstrations.schema
                                   : game->schema();
}

bool Task::judged_by_error() const {
  return std::ranges::all_of(schema().actuators(),
                             [](const Actuator& a) { return !a.discrete() && a.tolerance == 0; });
}

}  // namespace understudy::experiment
