#include "learner/inspect.hpp"

#include <algorithm>

#include "learner/decider.hpp"

namespace understudy {

Result<PinCheck> recheck(const Policy& policy, const Pin& pin) {
  const auto refuse = [&](const std::string& cause) { return Error{"pin '" + pin.name + "': " + cause}; };
  if (pin.situation.schema() != policy.schema() || pin.expected.schema() != policy.schema()) {
    return refuse("the policy was learned with other sensors or actuators");
  }
  if (const Status fits = pin.situation.check(); !fits) return refuse(fits.error().message);
  if (const Status fits = pin.expected.check(pin.situation); !fits) return refuse(fits.error().message);
  for (const std::string& name : pin.actuators) {
    if (policy.schema().actuator(name) == nullptr) return refuse("there is no actuator '" + name + "'");
  }

  const Policy::Reading now = policy.read();
  learner::Decider decider;
  decider.likeliest = true;
  PinCheck check{Action(policy.schema()), decider.decide(now.fit, now.tail, pin.situation.values())};
  check.actual.assign(decider.action());
  for (std::size_t index = 0; index < now.fit.skills.size(); ++index) {
    const std::string& name = policy.schema().actuators()[index].name;
    const bool checked = pin.actuators.empty() || std::ranges::count(pin.actuators, name) > 0;
    if (checked && !learner::agree(check.actual[name], pin.expected[name], now.fit.skills[index].tolerance))
      check.broken.push_back(name);
  }
  return check;
}

PolicySummary summarise(const Policy& policy) {
  const Policy::Reading now = policy.read();
  PolicySummary summary{now.fit.agreement, {}};
  for (const learner::Skill& skill : now.fit.skills) {
    PolicySummary::Part part{.actuator = policy.schema().actuators()[summary.parts.size()].name,
                             .lessons = skill.lessons.size(),
                             .zoom_levels = skill.empty() ? 0 : skill.tree.cells().back().level + 1,
                             .nodes = skill.graph.nodes().size(),
                             .reaction_delay = skill.delay,
                             .tolerance = skill.tolerance};
    for (const auto& node : skill.graph.nodes()) part.edges += node.edges.size();
    for (const auto& choice : skill.choices) {
      if (choice.frame.sensor == learner::none) continue;
      const std::string& anchor = policy.schema().sensors()[choice.frame.sensor].name;
      if (std::ranges::count(part.anchors, anchor) == 0) part.anchors.push_back(anchor);
    }
    summary.parts.push_back(std::move(part));
  }
  return summary;
}

bool same_action(const Policy& policy, ValueView a, ValueView b) {
  const Policy::Reading now = policy.read();
  for (std::size_t index = 0; index < now.fit.skills.size(); ++index) {
    const Actuator& actuator = policy.schema().actuators()[index];
    if (!learner::agree(actuator.in(a), actuator.in(b), now.fit.skills[index].tolerance)) return false;
  }
  return true;
}

}  // namespace understudy
