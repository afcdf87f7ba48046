#include <iostream>
#include <map>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "common/refusal.hpp"
#include "core/random.hpp"
#include "datasets/json.hpp"
#include "sdk/performer.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_agents = 100'000;
constexpr std::streamsize longest_line = 16 << 20;

struct Options {
  std::filesystem::path policy;
  Performer::Options performing;
  float difficulty = 0;
};

/// The agents that the lines name, each with its own random numbers and place in the graph.
class Cast {
 public:
  Cast(const Policy& policy, const Options& options)
      : understudy_(policy, options.performing),
        seeds_(options.performing.seed),
        situation_(policy.schema()) {
    at_place(options.policy.string(), [&] { must(understudy_.set_difficulty(options.difficulty)); });
  }

  Json answer(const Json& line) {
    if (!line.is_object() || !line.contains("situation"))
      throw Refusal(R"(a line must be {"situation": {SENSOR: value}})");
    for (const auto& item : line.items()) {
      if (item.key() != "agent" && item.key() != "situation" && item.key() != "reset" &&
          item.key() != "difficulty") {
        throw Refusal("unknown key " + in_quotes(item.key()) +
                      "; a line has agent, situation, reset and difficulty");
      }
    }
    if (line.contains("reset") && !line["reset"].is_boolean()) throw Refusal("'reset' must be true or false");
    if (line.contains("agent") && !line["agent"].is_primitive())
      throw Refusal("'agent' must be a number or a name");
    if (line.contains("difficulty") && !line["difficulty"].is_number())
      throw Refusal("'difficulty' must be a number from -1 to 1");
    read_situation(line["situation"], situation_);

    const std::string name = line.value("agent", Json(0)).dump();
    if (agents_.size() == most_agents && !agents_.contains(name))
      throw Refusal("there may be at most " + counted(most_agents, "agent"));
    const auto [agent, is_new] = agents_.try_emplace(name, understudy_);
    if (is_new || line.value("reset", false)) agent->second.reset(seeds_.next());
    if (line.contains("difficulty")) must(agent->second.set_difficulty(line["difficulty"]));
    const Decision& decision = agent->second.decide(situation_);
    must(decision.status);
    nlohmann::ordered_json answer{{"action", action_json(decision.action)},
                                  {"quality", widened(decision.quality)}};
    if (!std::isnan(decision.miss)) answer["miss"] = widened(decision.miss);
    return answer;
  }

 private:
  Performer understudy_;
  Random seeds_;
  Situation situation_;
  std::map<std::string, Performer> agents_;
};

void run(const Options& options) {
  Cast cast(must(Policy::load(options.policy)), options);
  const auto line = std::make_unique_for_overwrite<std::array<char, longest_line>>();
  for (std::size_t number = 1; std::cin.getline(line->data(), longest_line).gcount() > 0; ++number) {
    const bool too_long = std::cin.fail();
    Json reply;
    try {
      if (too_long) throw Refusal("it passes the limit of 16 MB");
      const auto length = static_cast<std::size_t>(std::cin.gcount()) - (std::cin.eof() ? 0 : 1);
      reply = cast.answer(parse_json({line->data(), length}));
    } catch (const Refusal& refusal) {
      reply = {{"error", "line " + std::to_string(number) + ": " + refusal.what()}};
    }
    std::cout << json_text(reply) << '\n' << std::flush;
    if (!too_long) continue;
    std::cin.clear();
    std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy");
  command.defaulted("--seed", options.performing.seed, "For the draws where the teacher varied");
  command.flag("--likeliest", options.performing.likeliest, "Never draw; take what the teacher did most");
  command.number("--difficulty", options.difficulty, -1.0, 1.0, "A line may change its agent's");
}

const bool added =
    add_command("act", "Answer each JSON line of situation on standard input with an action", define, run);

}  // namespace
}  // namespace understudy::cli
