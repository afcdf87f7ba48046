#include <iostream>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/collection.hpp"
#include "datasets/editing.hpp"
#include "datasets/files.hpp"
#include "studies/cloning.hpp"

namespace understudy::cli {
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
  Effort effort{options.threads, progress_bar("Learning")};
  // A draft replaces nothing, since the rest may never come.
  std::optional<Policy> draft;
  if (!std::filesystem::exists(options.output.path)) {
    effort.draft = [&](const Policy& early) {
      if (!draft.emplace(early).save(options.output.path)) return;
      std::cerr << "\r" << options.output.path.string()
                << " has a first policy, which can be used while a better one is learned\n";
    };
  }
  Policy policy =
      at_place(source, [&] { return must(Policy::learn(std::move(recording), options.learning, effort)); });
  if (draft) policy.succeeds(*draft);
  options.output.save(policy, options.inputs.files);
  print_policy(options.json, policy, options.output.path);
}

void define(Command& command, Options& options) {
  add_input_options(command, options.inputs);
  add_output_options(command, options.output, "The policy to write, X.policy");
  command.list("--weights", options.weights, "How much each file counts, in order")
      ->check(CLI::Range(0.0, 1e6));
  command.flag("--favour-rewards", options.favour_rewards,
               "Count episodes that earned more reward up to ten times as much");
  command.number("--max-samples", options.learning.max_samples, 100.0, 1e12,
                 "Keep at most this many, dropping the most redundant");
  command.number("--delay", options.learning.reaction_delay, 0, 100,
                 "React this many samples sooner than the teacher did [0]");
  command.number("--rollouts", options.learning.rollouts, 0.0, 100.0,
                 "For movement: this share of the usual training, or 0 for none");
  command.list("--without", options.without, "Switch parts of the learner off")
      ->check(CLI::IsMember({"tree", "metric", "anchors", "mirror", "graph"}));
  command.defaulted("--seed", options.learning.seed);
  command.threads(options.threads);
  command.json(options.json);
}

const bool added =
    add_command("learn", "Learn a policy from recordings, or from anything that import reads", define, run);

}  // namespace
}  // namespace understudy::cli
