
#include "cli/inputs.hpp"

#include "cli/progress.hpp"
#include "common/refusal.hpp"
#include "datasets/plain/times.hpp"
#include "engine/tracked_sport.hpp"

namespace understudy::cli {

Inputs command_inputs() {
  return {.samples_of = samples_of, .progress = progress_bar};
}

void add_filter_options(CLI::App& command, Inputs& inputs) {
  command
      .add_option("--role", inputs.roles,
                  "Tracked players to take, by role or position [DB,LB; in soccer DF,MF,FW]")
      ->delimiter(',')
      ->allow_extra_args(false);
  const auto is_condition = [](const std::string& text) -> std::string {
    try {
      return Condition(text), "";
    } catch (const Refusal& refusal) {
      return refusal.what();
    }
  };
  command
      .add_option("--where", inputs.where, "Take only what meets a condition, such as 'down>=3'; repeatable")
      ->check(is_condition)
      ->allow_extra_args(false);
}

void add_tracking_options(CLI::App& command, Inputs& inputs) {
  command.add_option("tracking", inputs.files, "NFL or soccer tracking, as files or folders")->required();
  add_filter_options(command, inputs);
}

void add_reading_options(CLI::App& command, Inputs& inputs) {
  add_filter_options(command, inputs);
  plain::Choices& columns = inputs.columns;
  const auto add_column = [&](const std::string& name, auto& choice, const std::string& description) {
    return command.add_option(name, choice, description)->group("A table's columns");
  };
  const auto add_columns = [&](const std::string& name, std::vector<std::string>& choice,
                               const std::string& description) {
    return add_column(name, choice, description + ": COL,COL")->delimiter(',')->allow_extra_args(false);
  };
  CLI::Option* actions = add_columns("--actions", columns.actions, "What the teacher did");
  add_columns("--episode-column", columns.episode, "What names a row's episode");
  add_column("--step-column", columns.step, "What counts an episode's rows");
  add_column("--time-column", columns.time, "What tells the time");
  command
      .add_option_function<std::string>(
          "--time-unit",
          [&columns](const std::string& unit) { columns.time_unit = plain::seconds_in_unit(unit); },
          "Of that column's numbers")
      ->check(CLI::IsMember({"min", "s", "ms", "us", "ns"}))
      ->group("A table's columns");
  add_column("--reward-column", columns.reward, "What the action earned");
  add_columns("--labels", columns.labels, "What describes an episode, such as who played it");
  CLI::Option* keep = add_columns("--keep", columns.keep, "Sensors, whatever they look like");
  add_columns("--ignore", columns.ignore, "What to leave out");
  command.add_option("--schema", inputs.schema, "The sensors and actuators to take, S.toml")
      ->excludes(actions)
      ->excludes(keep);
  command
      .add_option("--rename", inputs.renames, "Give a sensor or actuator another name: OLD=NEW; repeatable")
      ->check([](const std::string& text) {
        return text.find('=') != std::string::npos ? "" : "give OLD=NEW, not " + in_quotes(text);
      })
      ->allow_extra_args(false);
  command.add_flag("--unshifted", inputs.unshifted,
                   "A .demo file holds each action beside its observation, and not one record later");
}

void add_input_options(CLI::App& command, Inputs& inputs) {
  command
      .add_option("files", inputs.files,
                  "Recordings, journals, policies, tracking, tables, other tools' demonstrations, or folders")
      ->required();
  add_reading_options(command, inputs);
}

}  // namespace understudy::cli
