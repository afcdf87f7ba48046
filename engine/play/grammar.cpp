#include "engine/play/grammar.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/play/rule_type.hpp"

namespace understudy {
namespace {

Grammar::Names partners(const Grammar& grammar, const std::string& type) {
  Grammar::Names names;
  for (const auto& [rule, others] : grammar.parallel) {
    if (rule == type) names.insert(others.begin(), others.end());
    if (others.contains(type)) names.insert(rule);
  }
  return names;
}

void check_parallel(const Grammar& grammar, const WrittenStep& step) {
  if (step.empty()) throw Refusal("this step has no rule; give it one or remove it");
  for (auto rule = step.begin(); rule != step.end(); ++rule) {
    const Grammar::Names allowed = partners(grammar, rule->type);
    if (step.size() == 1 && grammar.never_alone.contains(rule->type)) {
      throw Refusal(formatted("{} means nothing on its own; pair it with {}", rule->type, one_of(allowed)));
    }
    for (auto other = rule + 1; other != step.end(); ++other) {
      if (allowed.contains(other->type)) continue;
      throw Refusal(formatted("he cannot do {} and {} at the same time; {} goes {}", rule->type, other->type,
                              rule->type, allowed.empty() ? "alone" : "only with " + one_of(allowed)));
    }
  }
}

void check_ends(const Grammar& grammar, const WrittenRule& leader) {
  if (grammar.last.contains(leader.type)) {
    throw Refusal(formatted(
        "{} lasts to the end of the play, so nothing can follow it; make it his last step", leader.type));
  }
  std::vector<std::string> endings;
  for (const Parameter& parameter : rule_type(leader.type).parameters) {
    if (!parameter.ends_rule) continue;
    if (leader.settings.contains(parameter.name)) return;
    endings.push_back("'" + parameter.name + "'");
  }
  if (endings.empty()) return;
  throw Refusal(formatted("this {} never ends, so he would not get to his next step; give it {}", leader.type,
                          one_of(endings)));
}

}  // namespace

void Grammar::check(std::span<const WrittenStep> steps) const {
  for (std::size_t index = 0; index < steps.size(); ++index) {
    at_place(formatted("step {}", index + 1), [&] {
      const WrittenStep step = leader_first(steps[index]);
      check_parallel(*this, step);
      if (index + 1 < steps.size()) check_ends(*this, step.front());
    });
  }
}

WrittenStep leader_first(WrittenStep step) {
  std::ranges::stable_partition(step, [](const WrittenRule& rule) { return !rule_type(rule.type).adjusts; });
  return step;
}

const Grammar& grammar_of(const Play& play) {
  const Grammar* grammar = game_named(play.game).info.grammar;
  if (grammar == nullptr) throw Refusal(formatted("the game {} has no plays", play.game));
  return *grammar;
}

}  // namespace understudy
