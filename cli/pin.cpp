#include <algorithm>
#include <iostream>

#include "cli/command.hpp"
#include "cli/situations.hpp"
#include "common/refusal.hpp"
#include "datasets/pins_file.hpp"

namespace understudy::cli {
namespace {

struct Options {
  std::filesystem::path policy;
  std::filesystem::path pins;
  std::string name;
  SituationSource situation;
  std::string action;
};

void run(const Options& options) {
  const Policy policy = must(Policy::load(options.policy));
  std::vector<Pin> pins =
      exists(options.pins) ? read_pins(options.pins, policy.schema()) : std::vector<Pin>{};
  if (std::ranges::count(pins, options.name, &Pin::name) > 0) {
    throw Refusal(options.pins.string() + ": it already has a pin " + in_quotes(options.name) +
                  "; choose another name");
  }
  Pin& pin =
      pins.emplace_back(Pin{options.name, options.situation.load(policy.schema()), Action(policy.schema())});
  if (options.action.empty()) {
    pin.expected = must(recheck(policy, pin)).actual;
  } else {
    expect(pin, options.action);
  }
  write_pins(options.pins, pins);
  std::cout << options.pins.string() << " holds " << counted(pins.size(), "pin") << ".\n";
}

void define(Command& command, Options& options) {
  command.required("policy", options.policy, "X.policy");
  command.required("pins", options.pins, "X.pins.json, which is made or added to");
  command.required("--name", options.name, "What to call it");
  options.situation.add_options(command);
  command.option("--action", options.action, "As JSON: {\"ACTUATOR\": value} [what the policy does now]");
}

const bool added =
    add_command("pin", "Note a situation and the action expected in it, for recheck", define, run);

}  // namespace
}  // namespace understudy::cli
