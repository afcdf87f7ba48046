#include "datasets/goals_file.hpp"
#include "engine/tracked_sport.hpp"
#include "learner/policy.hpp"
#include "studies/cloning.hpp"
#include "studies/experiment/reading.hpp"

namespace understudy::experiment {
namespace {

using Kind = Task::Kind;
using Method = Contender::Method;

struct MethodFacts {
  std::string name;
  std::vector<std::string> keys;
  std::vector<Kind> suits;  ///< Empty means every kind of task.
};

/// In the order of Method.
const std::vector<MethodFacts>& methods() {
  static const std::vector<MethodFacts> all{
      {"clone", {"without", "favour_rewards"}},
      {"tuned", {"decisions", "goals", "difficulty"}, {Kind::matches, Kind::drives, Kind::scores}},
      {"network"},
      {"dagger", {"minutes"}, {Kind::matches}},
      {"scratch", {"decisions", "goals"}, {Kind::matches, Kind::scores}},
      {"nearest"},
      {"script", {"script"}, {Kind::matches, Kind::drives, Kind::scores}},
      {"rule", {"rule", "fit"}, {Kind::ghosts}},
      {"policy", {"file", "difficulty"}},
      {"program", {"command"}},
      {"python", {"function"}}};
  return all;
}

std::vector<std::size_t> tasks_for(const Section& section, const MethodFacts& facts,
                                   const std::vector<Task>& tasks) {
  const std::vector<std::string> named = section.texts("tasks");
  const auto suits = [&](const Task& task) {
    if (facts.name == "script" && task.kind == Kind::scores && task.facts.scripts.empty()) return false;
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

void read_source(const Section& section, Contender& contender, NamedFiles& files) {
  std::string& source = contender.source;
  if (section.has("script")) {
    const std::string script = section.text("script");
    source = section.at("script", [&] { return files.script_or_file(script); });
  } else if (contender.method == Method::policy) {
    const std::string file = section.text("file");
    source = section.at("file", [&] { return files.note(file).string(); });
  } else if (contender.method == Method::rule) {
    source = lower_case(section.text("rule"));
    if (contender.fitted && source == "constant_velocity")
      section.refuse("fit", "constant_velocity has nothing to fit");
  } else if (contender.method == Method::python) {
    source = section.text("function");
    if (std::ranges::count(source, ':') != 1) section.refuse("function", "name the function as MODULE:NAME");
    files.note_if_file(source.substr(0, source.find(':')) + ".py");
  } else if (contender.method == Method::program) {
    contender.command = read_command(section, "command", R"(["./mine", "{recording}"])", files);
  }
}

void check_entry(const Section& section, Contender& contender, const Task& task) {
  if (contender.method == Method::script && !contender.source.empty())
    section.at("script", [&] { check_script(task, contender.source, 1); });
  if (contender.method == Method::rule) {
    std::vector<std::string> rules = names_of(task.game->info.tracking->baselines(false));
    rules.emplace_back("constant_velocity");
    if (std::ranges::count(rules, contender.source) == 0)
      section.refuse("rule", "the rule is " + one_of(rules));
  }
  if (contender.method == Method::policy) {
    const Policy policy = section.at("file", [&] { return must(Policy::load(contender.source)); });
    if (policy.schema() != task.schema())
      section.refuse("file", "the policy has other sensors or actuators than " + in_quotes(task.name) +
                                 "; name its 'tasks'");
  }
  if (!section.has("goals")) return;
  const toml::table* weights = section.table()["goals"].as_table();
  if (weights == nullptr || weights->empty())
    section.refuse("goals", "'goals' must give weights, as in { score = 1 }");
  const std::vector<std::string> rewards = task.rewards();
  for (const auto& [name, weight] : *weights) {
    const std::string reward = section.at("goals", [&] { return reward_named(name, rewards); });
    contender.goals[reward] = static_cast<float>(Section(*weights).number(name, 0, -1e6, 1e6));
  }
}

}  // namespace

Contender read_contender(const Section& section, const std::vector<Task>& tasks, NamedFiles& files) {
  const std::string method = lower_case(section.text("method"));
  const MethodFacts* facts = find_named(methods(), method);
  if (facts == nullptr)
    section.refuse(
        "method", "there is no method " + in_quotes(method) + "; choose from " + listed(names_of(methods())));
  std::vector<std::string> keys{"name", "method", "tasks", "seeds"};
  keys.insert(keys.end(), facts->keys.begin(), facts->keys.end());
  section.allow_only(keys);

  Contender contender{section.text("name", method), static_cast<Method>(facts - methods().data()),
                      tasks_for(section, *facts, tasks)};
  for (const std::string& part : section.texts("without"))
    section.at("without", [&] { switch_off(part, contender.learning); });
  contender.favours_rewards = section.flag("favour_rewards");
  contender.fitted = section.flag("fit");
  if (section.has("seeds")) contender.most_seeds = section.count("seeds", 1, 1, 1000);
  contender.decisions = section.count("decisions", contender.decisions, 1, 1e12);
  contender.difficulty =
      static_cast<float>(section.number("difficulty", contender.method == Method::tuned ? 1 : 0, -1, 1));
  contender.advice_minutes = section.number("minutes", contender.advice_minutes, 0.1, 1440);
  read_source(section, contender, files);
  for (const std::size_t task : contender.tasks) check_entry(section, contender, tasks[task]);
  return contender;
}

bool Contender::is_taught() const {
  if (method == Method::program)
    return std::ranges::any_of(
        command, [](const std::string& word) { return word.find("{recording}") != std::string::npos; });
  return method == Method::rule
             ? fitted
             : method != Method::script && method != Method::policy && method != Method::scratch;
}

}  // namespace understudy::experiment
