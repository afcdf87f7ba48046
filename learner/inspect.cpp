#include "learner/inspect.hpp"

#include <algorithm>

#include "learner/choose/decider.hpp"

namespace understudy {

namespace {

std::string warning_of(learner::Report::Fault fault, const std::string& actuator) {
  using enum learner::Report::Fault;
  if (fault == never_varied) return "The teacher never varied " + actuator + ", so the clone never will.";
  if (fault == too_little)
    return "There is too little teaching to check " + actuator +
           "; show more, and in more varied situations.";
  if (fault == learned_nothing)
    return "Nothing was learned about " + actuator +
           ": the sensors do not tell what the teacher did. Give it what he reacts to, or teach more.";
  return "The clone would freeze: it changes " + actuator + " far less often than the teacher did.";
}

}  // namespace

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
  for (std::size_t index = 0; index < now.fit.main().skills.size(); ++index) {
    const std::string& name = policy.schema().actuators()[index].name;
    const bool checked = pin.actuators.empty() || std::ranges::count(pin.actuators, name) > 0;
    if (checked && !now.fit.main().same_part(index, check.actual.values(), pin.expected.values()))
      check.broken.push_back(name);
  }
  return check;
}

PolicySummary summarise(const Policy& policy) {
  const Policy::Reading now = policy.read();
  const learner::Report& report = now.fit.main().report;
  PolicySummary summary{report.agreement, report.commonest, report.repeating};
  for (const learner::Skill& skill : now.fit.main().skills) {
    const Actuator& actuator = policy.schema().actuators()[summary.parts.size()];
    PolicySummary::Part part{.actuator = actuator.name,
                             .lessons = skill.empty() ? 0 : skill.tree.cells()[0].instances,
                             .zoom_levels = skill.empty() ? 0 : skill.tree.cells().back().level + 1,
                             .nodes = skill.graph.nodes.size(),
                             .reaction_delay = skill.delay,
                             .tolerance = skill.tolerance,
                             .remembers = !skill.timing.model.empty(),
                             .follows_clips = now.fit.main().clips.steers(actuator)};
    const bool moves = !actuator.moves.empty() && !now.fit.main().movement.empty();
    if (const auto fault = report.faults[summary.parts.size()]; fault && !moves)
      summary.warnings.push_back(warning_of(*fault, "'" + actuator.name + "'"));
    if (const learner::Movement& movement = now.fit.main().movement; !actuator.moves.empty()) {
      if (!movement.empty()) part.miss = movement.mean_miss();
      if (movement.empty() && policy.options().rollouts > 0 && !skill.empty()) {
        summary.warnings.push_back(
            "'" + actuator.name +
            "' was learned without roll-outs: they need two minutes of teaching in which it moves '" +
            actuator.moves + "'.");
      }
    }
    for (const auto& node : skill.graph.nodes) part.edges += node.edges.size();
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
  return policy.read().fit.main().same_action(a, b);
}

}  // namespace understudy
