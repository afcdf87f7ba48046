#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/exports/exports.hpp"
#include "datasets/recording_file.hpp"
#include "studies/shipping.hpp"

namespace understudy::cli {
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

const std::map<std::string, Format> formats{
    {"minari", Format::minari}, {"d4rl", Format::d4rl}, {"csv", Format::csv}, {"parquet", Format::parquet}};

/// Writes the policy's model alone, and checks it against the whole.
void ship(const Options& options) {
  if (options.inputs.files.size() != 1) throw CLI::ValidationError("--ship takes one policy");
  const fs::path& policy = options.inputs.files[0];
  const Output& output = options.output;
  output.check({policy_magic}, {policy});
  const Policy original = load_taught_policy(policy);
  std::optional<std::size_t> bytes;
  if (options.megabytes) bytes = static_cast<std::size_t>(*options.megabytes * 1e6);
  const Policy copy = at_place(
      policy.string(), [&] { return shipped(original, bytes, {.progress = progress_bar("Learning")}); });
  const Fidelity fidelity = fidelity_to(original, copy);
  must(copy.save(output.path, output.force));
  const std::vector<std::string> text = text_in(copy);

  const std::array sizes{file_size(policy), file_size(output.path)};
  const nlohmann::json report{{"policy", output.path.string()},
                              {"bytes", sizes},
                              {"samples", {original.sample_count(), copy.sample_count()}},
                              {"agreement", fidelity.agreement},
                              {"quality", fidelity.quality},
                              {"same_actions", fidelity.same_actions},
                              {"text", text}};
  if (options.json) return print_json(report, 2);
  std::cout << formatted("Wrote {}. This is all the text that it holds:\n", output.path.string());
  for (const std::string& line : text) std::cout << "  " << line << '\n';
  std::cout << formatted("\n{:<26}{:>10}{:>10}\n", "", "Before", "Shipped")
            << formatted("{:<26}{:>10.2f}{:>10.2f}\n", "Megabytes", sizes[0] / 1e6, sizes[1] / 1e6)
            << formatted("{:<26}{:>10}{:>10}\n", "Samples", original.sample_count(), copy.sample_count())
            << formatted("{:<26}{:>9.1f}%{:>9.1f}%\n", "Agrees with its teaching",
                         100 * fidelity.agreement[0], 100 * fidelity.agreement[1])
            << formatted("{:<26}{:>9.1f}%{:>9.1f}%\n\n", "Quality there", 100 * fidelity.quality[0],
                         100 * fidelity.quality[1])
            << formatted("It acts as before in {:.1f}% of the taught situations.\n",
                         100 * fidelity.same_actions);
}

void run(Options options) {
  if (options.ship) return ship(options);
  if (options.format.empty()) throw CLI::RequiredError("--format for a recording, or --ship for a policy,");
  const Format format = formats.at(options.format);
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
  const nlohmann::json report{{"path", output.path.string()}, {"format", options.format}};
  print_report(options.json, report, "Wrote " + output.path.string() + '\n');
}

void define(Command& command, Options& options) {
  add_input_options(command, options.inputs);
  add_output_options(command, options.output, "The file to write; for Minari, a folder");
  command.option("--format", options.format, "For a recording")
      ->transform(CLI::IsMember({"minari", "d4rl", "csv", "parquet"}, CLI::ignore_case));
  command.flag("--ship", options.ship, "For a policy: write its model alone, with no samples or labels")
      ->excludes("--format");
  command
      .number("--megabytes", options.megabytes, 0.001, 1e6, "Refuse to write a shipped policy that is larger")
      ->needs("--ship");
  command.json(options.json);
}

const bool added = add_command(
    "export", "Write a recording in another tool's format, or a policy that is fit to ship", define, run);

}  // namespace
}  // namespace understudy::cli
