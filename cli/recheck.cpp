
#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/printing.hpp"
#include "cli/situations.hpp"
#include "common/refusal.hpp"
#include "datasets/json.hpp"
#include "datasets/pins_file.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path policy;
  std::filesystem::path pins;
  bool json = false;
};

void run(const Options& options) {
  const Policy policy = must(Policy::load(options.policy));
  nlohmann::json results = nlohmann::json::array();
  std::string text;
  std::size_t broken = 0;
  for (const Pin& pin : read_pins(options.pins, policy.schema())) {
    const PinCheck check = must(recheck(policy, pin));
    results.push_back({{"name", pin.name},
                       {"holds", check.broken.empty()},
                       {"broken", check.broken},
                       {"action", action_json(check.actual)},
                       {"quality", widened(check.quality)}});
    text += formatted("{:<7}{} (quality {:.0f}%)\n", check.broken.empty() ? "holds" : "BROKEN", pin.name,
                      100 * check.quality);
    for (const std::string& actuator : check.broken) {
      text += formatted("       {} is {}, not {}\n", actuator, brief(action_json(check.actual)[actuator]),
                        brief(action_json(pin.expected)[actuator]));
    }
    broken += check.broken.empty() ? 0 : 1;
  }
  print_report(options.json, nlohmann::json{{"pins", results}, {"broken", broken}}, text, 2);
  if (broken > 0)
    throw Refusal(options.policy.string() + " breaks " + counted(broken, "pin") +
                  "; teach those situations again");
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy");
  command.required("pins", options.pins, "X.pins.json");
  command.json(options.json);
}

const bool added = add_command("recheck", "Check that a policy still does what its pins expect", define, run);

}  // namespace
}  // namespace understudy::cli
