#include <iostream>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/policy_report.hpp"
#include "cli/progress.hpp"
#include "cli/taught_policy.hpp"
#include "common/refusal.hpp"

namespace understudy::cli::prune_command {
namespace {

struct Options {
  std::filesystem::path policy;
  double megabytes = 0;
  Output output;
  bool json = false;
};

void run(const Options& options) {
  options.output.check({policy_magic}, {options.policy});
  const Result<Policy> pruned =
      pruned_to(load_taught_policy(options.policy), static_cast<std::size_t>(options.megabytes * 1e6),
                {.progress = progress_bar("Learning")});
  if (!pruned) throw Refusal(options.policy.string() + ": " + pruned.error().message);
  options.output.save(*pruned, {options.policy});
  std::cout << report_of(*pruned, options.output.path, options.json);
}

const bool added =
    add_command("prune", "Shrink a policy by dropping its most redundant samples", [](CLI::App& command) {
      const auto options = std::make_shared<Options>();
      command.add_option("policy", options->policy, "X.policy")->required();
      command.add_option("--megabytes", options->megabytes, "The most that its file may take")
          ->required()
          ->check(CLI::Range(0.001, 1e6));
      add_output_options(command, options->output, "The policy to write");
      command.add_flag("--json", options->json, "Print one JSON document");
      command.callback([options] { run(*options); });
    });

}  // namespace
}  // namespace understudy::cli::prune_command
