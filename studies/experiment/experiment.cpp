#include "studies/experiment/experiment.hpp"

#include "core/archive.hpp"
#include "core/file.hpp"
#include "datasets/editing.hpp"
#include "datasets/files.hpp"
#include "datasets/format.hpp"
#include "datasets/goals_file.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/recording_file.hpp"
#include "sdk/performer.hpp"
#include "studies/cloning.hpp"
#include "studies/drives.hpp"
#include "studies/experiment/section.hpp"
#include "studies/ghost.hpp"

namespace understudy::experiment {
namespace {

namespace fs = std::filesystem;
using Kind = Task::Kind;
using Method = Contender::Method;

constexpr double most_seeds = 1000;
constexpr std::size_t fewest_episodes = 5;

struct MethodFacts {
  std::string name;
  std::vector<std::string> keys;
  std::vector<Kind> suits;  ///< Empty means every kind of task.
};

/// In the order of Method.
const std::vector<MethodFacts>& methods() {
  static const std::vector<MethodFacts> all{
      {"clone", {"without", "favour_rewards"}},
      {"tuned", {"decisions", "goals", "difficulty"}, {Kind::matches, Kind::drives}},
      {"network"},
      {"dagger", {"minutes"}, {Kind::matches}},
      {"scratch", {"decisions", "goals"}, {Kind::matches}},
      {"nearest"},
      {"script", {"script"}, {Kind::matches, Kind::drives}},
      {"rule", {"rule", "fit"}, {Kind::ghosts}},
      {"policy", {"file", "difficulty"}},
      {"program", {"command"}},
      {"python", {"function"}}};
  return all;
}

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

class Reading {
 public:
  explicit Reading(const fs::path& file)
      : folder_(fs::absolute(file).parent_path()), experiment_{fs::absolute(file)} {
    const toml::table table = read_toml(file, "an experiment");
    experiment_.text = must(read_file(file));
    const Section top(table);
    top.allow_only({"version", "title", "seeds", "tasks", "contenders"});
    experiment_.title = top.text("title", file.stem().string());
    read_seeds(top);
    const std::vector<Section> tasks = top.sections("tasks");
    for (const Section& section : tasks) add(section, read_task(section), experiment_.tasks);
    for (const Section& section : top.sections("contenders"))
      add(section, read_contender(section), experiment_.contenders);
    for (std::size_t task = 0; task < tasks.size(); ++task) {
      const auto enters = [&](const Contender& contender) {
        return std::ranges::count(contender.tasks, task) > 0;
      };
      if (std::ranges::none_of(experiment_.contenders, enters))
        tasks[task].refuse("name", "no contender enters this task");
    }
  }

  Experiment take() && { return std::move(experiment_); }

 private:
  template <class Named>
  void add(const Section& section, Named item, std::vector<Named>& items) {
    if (find_named(items, item.name) != nullptr)
      section.refuse("name",
                     "the name " + in_quotes(item.name) + " is taken; give this one a 'name' of its own");
    item.identity =
        section.spelled_without({"name", "tasks", "shares", std::is_same_v<Named, Task> ? "minutes" : ""}) +
        std::exchange(noted_, {});
    items.push_back(std::move(item));
  }

  void read_seeds(const Section& top) {
    if (!top.table()["seeds"].is_array()) {
      for (std::uint64_t seed = 1; seed <= top.count("seeds", 3, 1, most_seeds); ++seed)
        experiment_.seeds.push_back(seed);
      return;
    }
    for (const double seed : top.numbers("seeds", {}, 0, 1e15)) {
      if (seed != std::floor(seed)) top.refuse("seeds", "seeds are whole numbers");
      experiment_.seeds.push_back(static_cast<std::uint64_t>(seed));
    }
  }

  /// Notes a checksum of the file, or of a folder's data.
  fs::path noted(const std::string& name) {
    fs::path path = folder_ / name;
    std::string sums;
    for (const fs::path& file : files_in({path})) sums += formatted("{:08x}", crc32(must(read_file(file))));
    noted_ += experiment_.checksums[name] = fs::is_directory(path) ? formatted("{:08x}", crc32(sums)) : sums;
    return path;
  }

  /// A built-in name stays as it is.
  std::string script_or_file(const std::string& name) {
    return fs::path(name).has_extension() ? noted(name).string() : name;
  }

  Task read_task(const Section& section) {
    if (section.has("demonstrations")) return read_demonstrations(section);
    if (section.has("learn") || section.has("check")) return read_tracked(section);
    if (!section.has("teacher"))
      section.refuse("teacher",
                     "a task needs a 'teacher', 'demonstrations', or tracking to 'learn' and 'check'");
    const std::string game = lower_case(section.text("game", "soccer"));
    const bool soccer =
        section.at("game", [&] { return dynamic_cast<const TeamGame*>(&game_named(game)) != nullptr; });
    std::vector<std::string> keys{"name", "game", "teacher", "against", "minutes", "matches"};
    if (soccer) keys.emplace_back("match_minutes");
    section.allow_only(keys);
    const std::string teacher = section.text("teacher");
    const std::string against = section.text("against", soccer ? teacher : "balanced");
    Task task{section.text("name", teacher), soccer ? Kind::matches : Kind::drives,
              section.numbers("minutes", {10}, 0.1, 1440)};
    task.matches = section.count("matches", task.matches, 1, 100'000);
    task.match_minutes = section.number("match_minutes", task.match_minutes, 0.1, 1440);
    section.at("teacher",
               [&] { record_lesson(game_named(game), {task.teacher = script_or_file(teacher), 0.001}); });
    section.at("against", [&] { check_script(task, task.against = script_or_file(against), 0); });
    return task;
  }

  static void check_script(const Task& task, const std::string& name, int football_team) {
    if (task.kind == Kind::drives) return void(unit_named(name, football_team));
    const TeamGame& game = team_game_named("soccer");
    team_for(game, side_named(game, name));
  }

  Task read_tracked(const Section& section) {
    section.allow_only({"name", "game", "learn", "check", "roles", "where", "seconds", "shares"});
    Task task{section.text("name", "tracking"), Kind::ghosts, section.numbers("shares", {1}, 0.001, 1)};
    task.seconds = section.number("seconds", task.seconds, 0.1, 60);
    task.filter.roles = section.has("roles") ? section.texts("roles") : std::vector<std::string>{"DB", "LB"};
    section.at("roles", [&] { task.filter.check({}); });
    for (const std::string& condition : section.texts("where"))
      section.at("where", [&] { task.filter.where.emplace_back(condition); });
    for (const char* key : {"learn", "check"}) {
      const std::string name = section.text(key);
      (key[0] == 'l' ? task.to_learn : task.to_check) =
          section.at(key, [&] { return read_tracking({noted(name)}, task.filter).plays; });
    }
    GhostStudy study{std::move(task.to_check), task.filter, task.seconds};
    LeftOut left_out;
    study.keep_usable(left_out);
    task.to_check = std::move(study.plays);
    if (task.to_learn.empty()) section.refuse("learn", "no play is left to learn from");
    if (task.to_check.empty()) section.refuse("check", "no play is left to measure");
    for (const TrackedPlay& play : task.to_check) {
      if (std::ranges::count(task.to_learn, play.game, &TrackedPlay::game) > 0)
        section.refuse("check",
                       "the game " + in_quotes(play.game) + " is in 'learn' too; split the tracking by game");
    }
    return task;
  }

  Task read_demonstrations(const Section& section) {
    section.allow_only({"name", "demonstrations", "actions", "shares"});
    const std::string name = section.text("demonstrations");
    const std::vector<std::string> actions = section.texts("actions");
    Task task{section.text("name", name_of_recording(name)), Kind::agreement,
              section.numbers("shares", {1}, 0.001, 1)};
    task.demonstrations = section.at("demonstrations", [&] {
      const std::vector<fs::path> files = files_in({noted(name)});
      if (files.size() > 1)
        throw Refusal("it holds several files; make one recording of them with 'understudy import'");
      if (is_recording(type_of(files[0])) || has_recording_name(files[0]))
        return in_enough_episodes(teachers_part(read_recording(files[0])));
      const Table table(files[0]);
      return in_enough_episodes(plain::read_table(table, plain::schema_for({table}, actions)).recording);
    });
    return task;
  }

  Contender read_contender(const Section& section) {
    const std::string method = lower_case(section.text("method"));
    const MethodFacts* facts = find_named(methods(), method);
    if (facts == nullptr) {
      std::vector<std::string> names(methods().size());
      std::ranges::transform(methods(), names.begin(), &MethodFacts::name);
      section.refuse("method", "there is no method " + in_quotes(method) + "; choose from " + listed(names));
    }
    std::vector<std::string> keys{"name", "method", "tasks"};
    keys.insert(keys.end(), facts->keys.begin(), facts->keys.end());
    section.allow_only(keys);

    Contender contender{section.text("name", method), static_cast<Method>(facts - methods().data()),
                        tasks_for(section, *facts)};
    for (const std::string& part : section.texts("without"))
      section.at("without", [&] { switch_off(part, contender.learning); });
    contender.favours_rewards = section.flag("favour_rewards");
    contender.fitted = section.flag("fit");
    contender.decisions = section.count("decisions", contender.decisions, 1, 1e12);
    contender.difficulty =
        static_cast<float>(section.number("difficulty", contender.method == Method::tuned ? 1 : 0, -1, 1));
    contender.advice_minutes = section.number("minutes", contender.advice_minutes, 0.1, 1440);
    read_source(section, contender);
    for (const std::size_t task : contender.tasks) check_entry(section, contender, experiment_.tasks[task]);
    return contender;
  }

  std::vector<std::size_t> tasks_for(const Section& section, const MethodFacts& facts) const {
    const std::vector<Task>& tasks = experiment_.tasks;
    const std::vector<std::string> named = section.texts("tasks");
    const auto suits = [&](const Task& task) {
      return facts.suits.empty() || std::ranges::count(facts.suits, task.kind) > 0;
    };
    for (const std::string& name : named) {
      const Task* task = find_named(tasks, name);
      if (task == nullptr) section.refuse("tasks", "there is no task " + in_quotes(name));
      if (!suits(*task))
        section.refuse("tasks", "the method " + in_quotes(facts.name) + " cannot enter " + in_quotes(name));
    }
    std::vector<std::size_t> entered;
    for (std::size_t at = 0; at < tasks.size(); ++at) {
      if (named.empty() ? suits(tasks[at]) : std::ranges::count(named, tasks[at].name) > 0)
        entered.push_back(at);
    }
    if (entered.empty())
      section.refuse("method", "the method " + in_quotes(facts.name) + " suits none of the tasks");
    return entered;
  }

  /// A change to a file that a program or function names makes its runs stale too.
  void note_if_file(const std::string& name) {
    std::error_code not_a_name;
    if (fs::is_regular_file(folder_ / name, not_a_name)) noted(name);
  }

  void read_source(const Section& section, Contender& contender) {
    std::string& source = contender.source;
    if (section.has("script")) {
      const std::string script = section.text("script");
      source = section.at("script", [&] { return script_or_file(script); });
    } else if (contender.method == Method::policy) {
      const std::string file = section.text("file");
      source = section.at("file", [&] { return noted(file).string(); });
    } else if (contender.method == Method::rule) {
      source = lower_case(section.text("rule"));
      if (source != "cover" && source != "zone" && source != "constant_velocity")
        section.refuse("rule", "the rule is cover, zone or constant_velocity");
      if (contender.fitted && source == "constant_velocity")
        section.refuse("fit", "constant_velocity has nothing to fit");
    } else if (contender.method == Method::python) {
      source = section.text("function");
      if (std::ranges::count(source, ':') != 1)
        section.refuse("function", "name the function as MODULE:NAME");
      note_if_file(source.substr(0, source.find(':')) + ".py");
    } else if (contender.method == Method::program) {
      if (!section.table()["command"].is_array())
        section.refuse(
            "command",
            R"('command' must list the program and its arguments, as in ["./mine", "{recording}"])");
      contender.command = section.texts("command");
      for (const std::string& word : contender.command) note_if_file(word);
    }
  }

  static void check_entry(const Section& section, Contender& contender, const Task& task) {
    if (contender.method == Method::script && !contender.source.empty())
      section.at("script", [&] { check_script(task, contender.source, 1); });
    if (contender.method == Method::policy) {
      Performer performer(section.at("file", [&] { return must(Policy::load(contender.source)); }));
      if (performer.schema() != task.schema())
        section.refuse("file", "the policy has other sensors or actuators than " + in_quotes(task.name) +
                                   "; name its 'tasks'");
      section.at("difficulty", [&] { must(performer.set_difficulty(contender.difficulty)); });
    }
    if (!section.has("goals")) return;
    const toml::table* weights = section.table()["goals"].as_table();
    if (weights == nullptr || weights->empty())
      section.refuse("goals", "'goals' must give weights, as in { score = 1 }");
    const std::vector<std::string> rewards = game_named(task.game()).rewards(1);
    for (const auto& [name, weight] : *weights) {
      const std::string reward = section.at("goals", [&] { return reward_named(name, rewards); });
      contender.goals[reward] = static_cast<float>(Section(*weights).number(name, 0, -1e6, 1e6));
    }
  }

  fs::path folder_;
  Experiment experiment_;
  std::string noted_;  ///< The checksums met in the section being read.
};

}  // namespace

const Schema& Task::schema() const {
  return kind == Kind::agreement ? demonstrations.schema : game_named(game()).schema();
}

bool Task::judged_by_error() const {
  return std::ranges::all_of(schema().actuators(),
                             [](const Actuator& a) { return !a.discrete() && a.tolerance == 0; });
}

bool Contender::is_taught() const {
  if (method == Method::program)
    return std::ranges::any_of(
        command, [](const std::string& word) { return word.find("{recording}") != std::string::npos; });
  return method == Method::rule
             ? fitted
             : method != Method::script && method != Method::policy && method != Method::scratch;
}

Experiment Experiment::read(const fs::path& file) {
  return Reading(file).take();
}

}  // namespace understudy::experiment
