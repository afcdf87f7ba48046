#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/printing.hpp"
#include "cli/situations.hpp"
#include "common/refusal.hpp"
#include "datasets/recording_file.hpp"

namespace understudy::cli {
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
  if (options.json) print_json(nlohmann::json{{"moments", moments}}, 2);
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy");
  options.situation.add_options(command);
  command.number("--count", options.count, 1, 1000, "How many to list");
  command.json(options.json);
}

const bool added = add_command("similar", "Find the recorded situations that are most like one", define, run);

}  // namespace
}  // namespace understudy::cli
