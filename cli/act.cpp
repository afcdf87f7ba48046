#include <iostream>
#include <map>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "datasets/json.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"
#include "sdk/performer.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_agents = 100'000;

struct Options {
  std::filesystem::path policy;
  Performer::Options performing;
};

/// The agents that the lines name, each with its own random numbers and place in the graph.
class Cast {
 public:
  Cast(const Policy& policy, const Performer::Options& options)
      : understudy_(policy, options), seeds_(options.seed), situation_(policy.schema()) {}

  Json answer(const Json& line) {
    if (!line.is_object() || !line.contains("situation"))
      throw Refusal(R"(a line must be {"situation": {SENSOR: value}})");
    for (const auto& item : line.items()) {
      if (item.key() != "agent" && item.key() != "situation" && item.key() != "reset") {
        throw Refusal("unknown key " + in_quotes(item.key()) + "; a line has agent, situation and reset");
      }
    }
    if (line.contains("reset") && !line["reset"].is_boolean()) throw Refusal("'reset' must be true or false");
    if (line.contains("agent") && !line["agent"].is_primitive())
      throw Refusal("'agent' must be a number or a name");
    read_situation(line["situation"], situation_);

    const std::string name = line.value("agent", Json(0)).dump();
    if (agents_.size() == most_agents && !agents_.contains(name))
      throw Refusal("there may be at most " + counted(most_agents, "agent"));
    const auto [agent, is_new] = agents_.try_emplace(name, understudy_);
    if (is_new || line.value("reset", false)) agent->second.reset(seeds_.next());
    const Decision& decision = agent->second.decide(situation_);
    must(decision.status);
    return {{"action", action_json(decision.action)}, {"quality", widened(decision.quality)}};
  }

 private:
  Performer understudy_;
  Random seeds_;
  Situation situation_;
  std::map<std::string, Performer> agents_;
};

void run(const Options& options) {
  Cast cast(must(Policy::load(options.policy)), options.performing);
  std::size_t number = 0;
  for (std::string line; std::getline(std::cin, line);) {
    ++number;
    Json reply;
    try {
      reply = cast.answer(parse_json(line));
    } catch (const Refusal& refusal) {
      reply = {{"error", "line " + std::to_string(number) + ": " + refusal.what()}};
    }
    std::cout << json_text(reply) << '\n' << std::flush;
  }
}

const bool added = add_command(
    "act", "Answer each JSON line of situation on standard input with an action", [](CLI::App& command) {
      const auto options = std::make_shared<Options>();
      command.add_option("policy", options->policy, "X.policy")->required();
      command.add_option("--seed", options->performing.seed, "For the draws where the teacher varied")
          ->capture_default_str();
      command.add_flag("--likeliest", options->performing.likeliest,
                       "Never draw; take what the teacher did most");
      command.callback([options] { run(*options); });
    });

}  // namespace
}  // namespace understudy::cli
