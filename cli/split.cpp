#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/editing.hpp"
#include "datasets/recording_file.hpp"

namespace understudy::cli {
namespace {

struct Options {
  Inputs inputs = command_inputs();
  Output output;
  std::filesystem::path check;
  std::string by;
  double share = 0.2;
  std::uint64_t seed = 1;
  bool json = false;
};

void run(const Options& options) {
  const std::array outputs{options.output, Output{options.check, options.output.force}};
  if (weakly_canonical(absolute(outputs[0].path)) == weakly_canonical(absolute(outputs[1].path)))
    throw CLI::ValidationError("-o and --check need different names");
  for (const Output& output : outputs) output.check({}, options.inputs.all_files());
  const std::string source = options.inputs.files[0].string();
  Recording whole = load_inputs(options.inputs);
  const std::array parts = at_place(
      source, [&] { return split_by_episode(std::move(whole), options.share, options.seed, options.by); });
  if (parts[1].episodes.empty()) {
    throw Refusal(source +
                  (parts[0].episodes.size() == 1 ? ": it has one episode, which cannot be split by episode"
                   : options.by.empty()
                       ? ": its episodes are all of one play; add --by episode to part them all the same"
                       : ": its episodes all have the same " + options.by));
  }
  nlohmann::ordered_json report;
  // The held-out part first, in case -o replaces the input.
  for (const std::size_t at : {1, 0})
    write_recording(outputs.at(at).path, stream_of(parts.at(at)), options.output.force);
  for (const std::size_t at : {0, 1}) {
    const Recording& part = parts.at(at);
    report[at == 0 ? "learn" : "check"] = {{"episodes", part.episodes.size()},
                                           {"samples", part.sample_count()}};
    if (options.json) continue;
    std::cout << "Wrote " << outputs.at(at).path.string() << ": " << counted(part.episodes.size(), "episode")
              << ", " << counted(part.sample_count(), "sample") << '\n';
  }
  if (options.json) print_json(report);
}

void define(Command& command, Options& options) {
  add_input_options(command, options.inputs);
  add_output_options(command, options.output, "The recording to learn from");
  command.required("--check", options.check, "The recording to check on");
  command.option("--by", options.by, "Keep together what shares a label, such as the person [the play]");
  command.number("--share", options.share, 0.001, 0.999,
                 "Of the plays, or of that label's values, to check on");
  command.defaulted("--seed", options.seed);
  command.json(options.json);
}

const bool added = add_command(
    "split", "Deal a recording's episodes into one to learn from and one to check on", define, run);

}  // namespace
}  // namespace understudy::cli
