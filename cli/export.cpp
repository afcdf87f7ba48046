#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/ship.hpp"
#include "common/refusal.hpp"
#include "datasets/exports/exports.hpp"
#include "datasets/json.hpp"

namespace understudy::cli::export_command {
namespace {

namespace fs = std::filesystem;
using exports::Format;

struct Options {
  Inputs inputs = command_inputs();
  std::string format;
  bool ship = false;
  std::optional<double> megabytes;
  Output output;
  bool json = false;
};

const std::map<std::string, Format>& formats() {
  static const std::map<std::string, Format> by_name{
      {"minari", Format::minari}, {"d4rl", Format::d4rl}, {"csv", Format::csv}, {"parquet", Format::parquet}};
  return by_name;
}

void run(Options options) {
  if (options.ship) {
    if (options.inputs.files.size() != 1) throw CLI::ValidationError("--ship takes one policy");
    return ship(options.inputs.files[0], options.megabytes, options.output, options.json);
  }
  if (options.format.empty()) throw CLI::RequiredError("--format for a recording, or --ship for a policy,");
  const Format format = formats().at(options.format);
  Output& output = options.output;
  if (format == Format::minari && !output.path.has_filename()) output.path = output.path.parent_path();
  if (format == Format::minari) output.path = exports::minari_folder(output.path);
  if (format != Format::minari || !fs::exists(output.path)) {
    output.check_place(options.inputs.all_files());
  } else if (!fs::is_directory(output.path)) {
    throw Refusal(output.path.string() +
                  ": a Minari dataset is a folder, and this is a file; choose another name");
  }
  std::cerr << exports::write(load_inputs(options.inputs), format, output.path, output.force);
  std::cout << (options.json
                    ? json_text(nlohmann::json{{"path", output.path.string()}, {"format", options.format}})
                    : "Wrote " + output.path.string())
            << '\n';
}

const bool added = add_command(
    "export", "Write a recording in another tool's format, or a policy that is fit to ship",
    [](CLI::App& command) {
      const auto options = std::make_shared<Options>();
      add_input_options(command, options->inputs);
      add_output_options(command, options->output, "The file to write; for Minari, a folder");
      CLI::Option* format =
          command.add_option("--format", options->format, "For a recording")
              ->transform(CLI::IsMember({"minari", "d4rl", "csv", "parquet"}, CLI::ignore_case));
      CLI::Option* shipping = command
                                  .add_flag("--ship", options->ship,
                                            "For a policy: write its model alone, with no samples or labels")
                                  ->excludes(format);
      command
          .add_option("--megabytes", options->megabytes, "Refuse to write a shipped policy that is larger")
          ->check(CLI::Range(0.001, 1e6))
          ->needs(shipping);
      command.add_flag("--json", options->json, "Print one JSON document");
      command.callback([options] { run(*options); });
    });

}  // namespace
}  // namespace understudy::cli::export_command
