
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "cli/printing.hpp"
#include "common/refusal.hpp"
#include "datasets/recording_file.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path policy;
  double megabytes = 0;
  Output output;
  bool json = false;
};

void run(const Options& options) {
  options.output.check({policy_magic}, {options.policy});
  const Policy whole = load_taught_policy(options.policy);
  const auto bytes = static_cast<std::size_t>(options.megabytes * 1e6);
  const Policy pruned = at_place(options.policy.string(), [&] {
    return must(pruned_to(whole, bytes, {.progress = progress_bar("Learning")}));
  });
  options.output.save(pruned, {options.policy});
  print_policy(options.json, pruned, options.output.path);
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy");
  command.number("--megabytes", options.megabytes, 0.001, 1e6, "The most that its file may take")->required();
  add_output_options(command, options.output, "The policy to write");
  command.json(options.json);
}

const bool added =
    add_command("prune", "Shrink a policy by dropping its most redundant samples", define, run);

}  // namespace
}  // namespace understudy::cli
