#include "cli/inputs.hpp"

#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/plain/times.hpp"
#include "engine/tracked_sport.hpp"

namespace understudy::cli {
namespace {

void add_column_options(Command& command, plain::Choices& columns) {
  const std::string usual_heading = command.app.option_defaults()->get_group();
  command.heading("A table's columns");
  command.list("--actions", columns.actions, "What the teacher did: COL,COL");
  command.list("--episode-column", columns.episode, "What names a row's episode: COL,COL");
  command.option("--step-column", columns.step, "What counts an episode's rows");
  command.option("--time-column", columns.time, "What tells the time");
  const auto set_unit = [&columns](const std::string& unit) {
    columns.time_unit = plain::seconds_in_unit(unit);
  };
  command.app.add_option_function<std::string>("--time-unit", set_unit, "Of that column's numbers")
      ->check(CLI::IsMember({"min", "s", "ms", "us", "ns"}));
  command.option("--reward-column", columns.reward, "What the action earned");
  command.list("--labels", columns.labels, "What describes an episode, such as who played it: COL,COL");
  command.list("--keep", columns.keep, "Sensors, whatever they look like: COL,COL");
  command.list("--ignore", columns.ignore, "What to leave out: COL,COL");
  command.heading(usual_heading);
}

}  // namespace

Inputs command_inputs() {
  return {.samples_of = samples_of, .progress = progress_bar};
}

void add_filter_options(Command& command, Inputs& inputs) {
  command.list("--role", inputs.roles,
               "Tracked players to take, by role or position [DB,LB; in soccer DF,MF,FW]");
  const auto is_condition = [](const std::string& text) -> std::string {
    try {
      return Condition(text), "";
    } catch (const Refusal& refusal) {
      return refusal.what();
    }
  };
  command
      .repeatable("--where", inputs.where, "Take only what meets a condition, such as 'down>=3'; repeatable")
      ->check(is_condition);
}

void add_tracking_options(Command& command, Inputs& inputs) {
  command.required("tracking", inputs.files, "NFL or soccer tracking, as files or folders");
  add_filter_options(command, inputs);
}

void add_reading_options(Command& command, Inputs& inputs) {
  add_filter_options(command, inputs);
  add_column_options(command, inputs.columns);
  command.option("--schema", inputs.schema, "The sensors and actuators to take, S.toml")
      ->excludes("--actions", "--keep");
  command
      .repeatable("--rename", inputs.renames, "Give a sensor or actuator another name: OLD=NEW; repeatable")
      ->check([](const std::string& text) {
        return text.find('=') != std::string::npos ? "" : "give OLD=NEW, not " + in_quotes(text);
      });
  command.flag("--unshifted", inputs.unshifted,
               "A .demo file holds each action beside its observation, and not one record later");
}

void add_input_options(Command& command, Inputs& inputs) {
  command.required(
      "files", inputs.files,
      "Recordings, journals, policies, tracking, tables, other tools' demonstrations, or folders");
  add_reading_options(command, inputs);
}

}  // namespace understudy::cli
