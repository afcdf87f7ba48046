// A task in a game that is not ours, as an experiment's file gives it.
#include "core/conform.hpp"
#include "datasets/editing.hpp"
#include "datasets/inputs.hpp"
#include "studies/experiment/reading.hpp"
#include "studies/outside/series.hpp"

namespace understudy::experiment {
namespace {

Recording read_teaching(const Section& section, NamedFiles& files) {
  Inputs inputs{.where = section.texts("where"), .columns = {.actions = section.texts("actions")}};
  if (section.has("schema"))
    inputs.schema = section.at("schema", [&] { return files.note(section.text("schema")); });
  const std::vector<std::string> names = section.texts("demonstrations");
  return section.at("demonstrations", [&] {
    for (const std::string& name : names) inputs.files.push_back(files.note(name));
    Recording teaching = teachers_part(load_inputs(inputs));
    if (teaching.sample_count() == 0) throw Refusal("no sample in it is a teacher's");
    return teaching;
  });
}

}  // namespace

Task read_outside_task(const Section& section, NamedFiles& files) {
  const bool environment = section.has("environment");
  const bool shown = environment || section.has("demonstrations");
  const std::string key = environment ? "environment" : "program";
  std::vector<std::string> keys{"name", key, "matches", "patience", "against"};
  for (const char* more : shown ? std::vector{"demonstrations", "schema", "actions", "where", "shares"}
                                : std::vector{"demonstrations", "teacher", "minutes"})
    keys.emplace_back(more);
  section.allow_only(keys);
  if (shown && !section.has("demonstrations"))
    section.refuse(key, "an environment has no teacher, so its task needs 'demonstrations'");

  Task task{.kind = Task::Kind::scores};
  task.amounts =
      shown ? section.numbers("shares", {1}, 0.001, 1) : section.numbers("minutes", {10}, 0.1, 1440);
  task.matches = section.count("matches", task.matches, 1, 100'000);
  outside::Launch& launch = task.launch;
  launch.folder = files.folder();
  launch.patience = section.number("patience", launch.patience, 0.1, 86'400);
  if (environment) {
    launch.serve_environment(section.text(key));
    files.note_if_file(launch.command.back().substr(0, launch.command.back().find(':')) + ".py");
  } else {
    launch.command = read_command(section, key, R"(["./game", "--headless"])", files);
  }
  task.name =
      section.text("name", environment ? launch.command.back()
                                       : std::filesystem::path(launch.command[0]).filename().string());
  if (shown) {
    task.demonstrations = read_teaching(section, files);
    section.at(key,
               [&] { launch.want(task.demonstrations.schema, task.demonstrations.labels, environment); });
  }

  const auto program = section.at(key, [&] { return outside::Program::open(launch); });
  task.facts = program->facts();
  const std::string against = section.has("against") ? section.text("against") : "";
  section.at("against", [&] {
    if (const auto opponent = outside::opponent_in(*program, files.script_or_file(against)))
      task.against = opponent->name;
  });
  if (shown) {
    const Result<Recording> fitted = conform(std::move(task.demonstrations), program->schema());
    if (!fitted) section.refuse("demonstrations", "they do not fit the game: " + fitted.error().message);
    task.demonstrations = *fitted;
  } else {
    const std::string teacher = section.has("teacher") ? section.text("teacher") : "";
    task.teacher =
        section.at("teacher", [&] { return outside::Contestant::scripted(*program, teacher).name; });
  }
  return task;
}

}  // namespace understudy::experiment
