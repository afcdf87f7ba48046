#include <iostream>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/policy_report.hpp"
#include "cli/progress.hpp"
#include "common/refusal.hpp"
#include "datasets/collection.hpp"
#include "datasets/editing.hpp"
#include "datasets/files.hpp"
#include "studies/cloning.hpp"

namespace understudy::cli::learn_command {
namespace {

struct Options {
  Inputs inputs = command_inputs();
  Output output;
  std::vector<float> weights;
  std::vector<std::string> without;
  LearnOptions learning;
  bool favour_rewards = false;
  unsigned threads = 0;
  bool json = false;
};

Recording load_weighted(const Options& options) {
  if (options.weights.empty()) return load_inputs(options.inputs);
  if (options.weights.size() != options.inputs.files.size())
    throw CLI::ValidationError("--weights needs one weight for each file");
  Collection collection(std::nullopt);
  for (std::size_t index = 0; index < options.weights.size(); ++index) {
    Inputs one = options.inputs;
    one.files = {options.inputs.files[index]};
    Recording recording = load_inputs(one);
    for (Episode& episode : recording.episodes) {
      for (Sample& sample : episode.samples) sample.weight *= options.weights[index];
    }
    std::cerr << collection.add(stream_of(std::move(recording)), one.files[0].string());
  }
  return collected(std::move(collection).take());
}

/// Only a policy's samples are read.
void check_policies(const Inputs& inputs) {
  for (const std::filesystem::path& file : inputs.files) {
    if (!is_regular_file(file) || type_of(file) != FileType::policy) continue;
    const Policy policy = must(Policy::load(file));
    if (policy.is_shipped()) {
      throw Refusal(file.string() +
                    ": a shipped model would be left behind; use the policy that it was made from. "
                    "'understudy import' gives any samples that it was taught since");
    }
    if (policy.tuning())
      std::cerr << file.string() << ": its tuning is left behind; tune the new policy to give it a dial\n";
  }
}

void run(Options options) {
  for (const std::string& part : options.without) switch_off(part, options.learning);
  options.output.check({policy_magic}, options.inputs.all_files());
  check_policies(options.inputs);
  Recording recording = load_weighted(options);
  const std::string source = options.inputs.files.front().string();
  if (options.favour_rewards) {
    if (!rewards_differ(recording))
      throw Refusal(source + ": no episode earned more reward than another; leave --favour-rewards out");
    favour_rewards(recording);
  } else if (rewards_differ(recording) && !recording.labels.contains("game")) {
    std::cerr << source
              << ": some episodes earned more reward than others; --favour-rewards would count those more\n";
  }
  const Result<Policy> policy =
      Policy::learn(std::move(recording), options.learning, {options.threads, progress_bar("Learning")});
  if (!policy) throw Refusal(source + ": " + policy.error().message);
  options.output.save(*policy, options.inputs.files);
  std::cout << report_of(*policy, options.output.path, options.json);
}

const bool added = add_command(
    "learn", "Learn a policy from recordings, or from anything that import reads", [](CLI::App& command) {
      const auto options = std::make_shared<Options>();
      add_input_options(command, options->inputs);
      add_output_options(command, options->output, "The policy to write, X.policy");
      command.add_option("--weights", options->weights, "How much each file counts, in order")
          ->delimiter(',')
          ->allow_extra_args(false)
          ->check(CLI::Range(0.0, 1e6));
      command.add_flag("--favour-rewards", options->favour_rewards,
                       "Count episodes that earned more reward up to ten times as much");
      command
          .add_option("--max-samples", options->learning.max_samples,
                      "Keep at most this many, dropping the most redundant")
          ->check(CLI::Range(100.0, 1e12));
      command
          .add_option("--delay", options->learning.reaction_delay,
                      "React this many samples sooner than the teacher did [0]")
          ->check(CLI::Range(0, 100));
      command.add_option("--without", options->without, "Switch parts of the learner off")
          ->delimiter(',')
          ->allow_extra_args(false)
          ->check(CLI::IsMember({"tree", "metric", "anchors", "mirror", "graph"}));
      command.add_option("--seed", options->learning.seed)->capture_default_str();
      command.add_option("--threads", options->threads, "[every core]")->check(CLI::Range(1, 1024));
      command.add_flag("--json", options->json, "Print one JSON document");
      command.callback([options] { run(*options); });
    });

}  // namespace
}  // namespace understudy::cli::learn_command
