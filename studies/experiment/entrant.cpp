#include "studies/experiment/entrant.hpp"

#include <cstdlib>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/editing.hpp"
#include "datasets/recording_file.hpp"
#include "engine/agent_driver.hpp"
#include "learner/perceive/examples.hpp"
#include "neural/tune.hpp"
#include "studies/baselines.hpp"
#include "studies/outside/series.hpp"
#include "studies/program.hpp"
#include "studies/sparring.hpp"

namespace understudy::experiment {
namespace {

namespace fs = std::filesystem;
using Method = Contender::Method;

Policy clone_for(const Run& run, Recording taught) {
  if (run.contender->favours_rewards) favour_rewards(taught);
  LearnOptions options = run.contender->learning;
  options.seed = run.seed;
  return learn_ablated(std::move(taught), options);
}

std::string filled(std::string word, std::string_view blank, const std::string& value) {
  for (std::size_t at = 0; (at = word.find(blank, at)) != std::string::npos; at += value.size())
    word.replace(at, blank.size(), value);
  return word;
}

}  // namespace

Entrant::Entrant(const Run& run, const Recording& taught, const fs::path& folder,
                 std::shared_ptr<outside::Program> game)
    : game_(std::move(game)) {
  if (game_) step_seconds = learner::step_seconds_of(learner::shared(taught.episodes)).value_or(0);
  const Contender& contender = *run.contender;
  const Task& task = *run.task;

  const TuneOptions tuning{
      .goals = contender.goals, .decisions = contender.decisions, .seed = run.seed, .threads = 1};
  const CloningOptions cloning{.seed = run.seed, .threads = 1};
  switch (contender.method) {
    case Method::clone:
      perform(clone_for(run, taught), run);
      driver = under_schema(taught.schema, std::move(driver));
      break;
    case Method::tuned: {
      const Policy clone = clone_for(run, taught);
      perform(must(tune(clone, practice(task, clone), tuning)), run);
      break;
    }
    case Method::policy:
      perform(must(Policy::load(contender.source)), run);
      break;
    case Method::network:
      driver = must(clone_with_network(taught, cloning));
      break;
    case Method::dagger:
      driver = clone_with_dagger(team_game_named(task.game->name()), taught,
                                 {task.teacher, contender.advice_minutes, run.seed}, 2, cloning);
      break;
    case Method::scratch:
      driver =
          must(train_from_scratch(taught, practice(task, Policy(taught.schema, {}, taught.labels)), tuning))
              .driver;
      break;
    case Method::nearest:
      driver = nearest_neighbour(taught);
      break;
    case Method::program:
    case Method::python:
      start_program(run, taught, folder);
      break;
    case Method::script:
    case Method::rule:
      break;
  }
}

Entrant::Scratch::~Scratch() {
  std::error_code ignored;
  if (!path.empty()) fs::remove_all(path, ignored);
}

MakeEnvironment Entrant::practice(const Task& task, const Policy& policy) const {
  return game_ ? outside::sparring(game_, step_seconds, {task.against})
               : sparring(*task.game, policy, {task.against});
}

void Entrant::perform(const Policy& policy, const Run& run) {
  if (game_) {
    outside::Contestant own = outside::Contestant::of(*game_, policy);
    driver = std::move(own.driver);
    step_seconds = own.step_seconds;
    tolerances = std::move(own.tolerances);
  } else {
    driver = run.task->kind == Task::Kind::agreement ? agent_driver(policy, std::nullopt, true)
                                                     : agent_driver(*run.task->game, policy);
  }
  must(driver->set_difficulty(run.contender->difficulty));
  bytes = policy.to_bytes().size();
  if (game_) shipped_bytes = must(policy.shipped()).to_bytes().size();
}

void Entrant::start_program(const Run& run, const Recording& taught, const fs::path& folder) {
  std::string name = (fs::temp_directory_path() / "understudy-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw Refusal(file_error(name, "make").message);
  scratch_.path = name;
  const std::string recording = (scratch_.path / "taught.h5").string();
  if (run.contender->is_taught()) write_recording(recording, taught);
  const std::string seed = std::to_string(run.seed);
  std::vector<std::string> command = run.contender->command;
  for (std::string& word : command) word = filled(filled(word, "{seed}", seed), "{recording}", recording);
  if (run.contender->method == Method::python)
    command = python_command(run.contender->source, recording, seed);
  driver = program_driver(command, folder, taught.schema);
}

}  // namespace understudy::experiment
