#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/situations.hpp"
#include "cli/taught_policy.hpp"
#include "common/refusal.hpp"

namespace understudy::cli::similar_command {
namespace {

struct Options {
  std::filesystem::path policy;
  SituationSource situation;
  std::size_t count = 5;
  bool json = false;
};

void run(const Options& options) {
  const Policy policy = load_taught_policy(options.policy);
  nlohmann::json moments = nlohmann::json::array();
  for (const Moment& moment : must(similar(policy, options.situation.load(policy.schema()), options.count))) {
    moments.push_back(moment_json(policy.schema(), moment));
    if (!options.json) std::cout << moment_text(policy.schema(), moment) << '\n';
  }
  if (options.json) print({{"moments", moments}});
}

const bool added =
    add_command("similar", "Find the recorded situations that are most like one", [](CLI::App& command) {
      const auto options = std::make_shared<Options>();
      command.add_option("policy", options->policy, "X.policy")->required();
      options->situation.add_options(command);
      command.add_option("--count", options->count, "How many to list")
          ->check(CLI::Range(1, 1000))
          ->capture_default_str();
      command.add_flag("--json", options->json, "Print one JSON document");
      command.callback([options] { run(*options); });
    });

}  // namespace
}  // namespace understudy::cli::similar_command
