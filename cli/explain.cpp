#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/printing.hpp"
#include "cli/situations.hpp"
#include "common/refusal.hpp"
#include "datasets/json.hpp"

namespace understudy::cli {
namespace {

using Json = nlohmann::json;

struct Options {
  std::filesystem::path policy;
  SituationSource situation;
  float difficulty = 0;
  bool json = false;
};

Json part_json(const Schema& schema, const Explanation::Part& part) {
  Json json{{"reason", part.reason}, {"quality", widened(part.quality)}, {"zoom_level", part.zoom_level}};
  json["sensors"] = json["moments"] = json["alternatives"] = Json::array();
  for (const auto& influence : part.sensors)
    json["sensors"].push_back({{"name", influence.sensor}, {"share", widened(influence.share)}});
  for (const Moment& moment : part.moments) json["moments"].push_back(moment_json(schema, moment));
  for (const auto& other : part.alternatives) {
    json["alternatives"].push_back({{"value", value_json(*schema.actuator(part.actuator), other.value)},
                                    {"share", widened(other.share)},
                                    {"anchor", other.anchor},
                                    {"chosen", other.chosen}});
  }
  return json;
}

void print_part(const Action& action, const Explanation::Part& part) {
  const Schema& schema = action.schema();
  const Actuator& actuator = *schema.actuator(part.actuator);
  std::cout << formatted("\n{} = {}: {}", part.actuator, brief(value_json(actuator, action[part.actuator])),
                         part.reason);
  if (!part.alternatives.empty()) std::cout << formatted(", at zoom level {}", part.zoom_level);
  for (const auto& influence : part.sensors) {
    std::cout << formatted("{}{} {:.0f}%",
                           &influence == part.sensors.data() ? "\n  Sensors that mattered: " : ", ",
                           influence.sensor, 100 * influence.share);
  }
  std::cout << (part.alternatives.empty() ? "\n" : "\n  Votes:\n");
  for (const auto& other : part.alternatives) {
    std::cout << formatted("    {:>3.0f}% {}{}\n", 100 * other.share,
                           brief(value_json(actuator, other.value)),
                           other.anchor.empty() ? "" : " by " + other.anchor);
  }
  if (!part.moments.empty()) std::cout << "  The teacher, in situations like it:\n";
  for (const Moment& moment : part.moments) std::cout << "    " << moment_text(schema, moment) << '\n';
}

void run(const Options& options) {
  const Policy policy = must(Policy::load(options.policy));
  const Explanation why = must(explain(policy, options.situation.load(policy.schema()), options.difficulty));
  if (options.json) {
    Json report{{"action", action_json(why.action)},
                {"quality", widened(why.quality)},
                {"unfamiliar_sensor", nullptr}};
    if (!why.unfamiliar_sensor.empty()) report["unfamiliar_sensor"] = why.unfamiliar_sensor;
    for (const auto& part : why.parts) report["actuators"][part.actuator] = part_json(policy.schema(), part);
    return print_json(report, 2);
  }
  std::cout << formatted("Quality {:.0f}%.\n", 100 * why.quality);
  if (!why.unfamiliar_sensor.empty())
    std::cout << "The teaching never came near this value of " << why.unfamiliar_sensor << ".\n";
  for (const auto& part : why.parts) print_part(why.action, part);
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy");
  options.situation.add_options(command);
  command.number("--difficulty", options.difficulty, -1.0, 1.0, "For a tuned policy");
  command.json(options.json);
}

const bool added = add_command("explain", "Show what a policy does in a situation, and why", define, run);

}  // namespace
}  // namespace understudy::cli
