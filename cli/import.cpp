#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/text.hpp"
#include "datasets/json.hpp"
#include "datasets/recording_file.hpp"

namespace understudy::cli {
namespace {

struct Options {
  Inputs inputs = command_inputs();
  Output output;
  bool json = false;
};

template <class T>
std::string described(const std::vector<T>& channels) {
  std::vector<std::string> names;
  names.reserve(channels.size());
  for (const Channel& channel : channels) {
    const std::string kind(name_of(channel.kind));
    names.push_back(channel.name + " (" +
                    (channel.categories.empty() ? kind : listed(channel.categories, 8)) + ")");
  }
  return listed(names, 12);
}

void run(const Options& options) {
  options.output.check({}, options.inputs.all_files());
  const RecordingStream recording = open_inputs(options.inputs);
  write_recording(options.output.path, recording, options.output.force);
  const nlohmann::ordered_json report{{"episodes", recording.lengths.size()},
                                      {"samples", recording.sample_count()},
                                      {"schema", schema_json(recording.outline.schema)}};
  if (options.json) return print_json(report, 2);
  std::cout << "Wrote " << options.output.path.string() << ": "
            << counted(recording.lengths.size(), "episode") << ", "
            << counted(recording.sample_count(), "sample")
            << "\nSensors: " << described(recording.outline.schema.sensors())
            << "\nActuators: " << described(recording.outline.schema.actuators()) << '\n';
}

void define(Command& command, Options& options) {
  add_input_options(command, options.inputs);
  add_output_options(command, options.output, "The recording to write, X.h5");
  command.json(options.json, "Print the counts and the schema as JSON");
}

const bool added =
    add_command("import", "Turn tracking, tables and other recordings into one recording", define, run);

}  // namespace
}  // namespace understudy::cli
