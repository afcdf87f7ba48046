#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"
#include "engine/play/rule_type.hpp"
#include "engine/rules/learned.hpp"

// How a play names a policy file as a rule.
namespace understudy {
namespace {

constexpr double usual_min_quality = 0.5;

Cloned<Rule> make(const Parameters& given) {
  LearnedRule::Options options{.seconds = given.number("seconds"),
                               .until = given.text("until"),
                               .fallback = given.rule("fallback"),
                               .min_quality = given.number("min_quality").value_or(usual_min_quality),
                               .yields = given.text("pursuit") != "learned"};
  if (given.number("min_quality") && !options.fallback) {
    throw Refusal("'min_quality' says when a fallback takes over; add a 'fallback' rule or remove it");
  }
  const auto load = [&](const std::filesystem::path& file) { return load_policy_for(given.game(), file); };
  return std::make_unique<LearnedRule>(agent_driver(given.game(), given.file("policy", load)),
                                       std::move(options));
}

const bool registered = register_rule(
    {.name = "learned",
     .about = "Plays as a policy decides",
     .parameters = {Parameter::file("policy"), Parameter::seconds(), Parameter::until(),
                    Parameter::rule("fallback"), Parameter::number("min_quality", 0, 1, usual_min_quality),
                    Parameter::choice("pursuit", {"instinct", "learned"})},
     .make = make});

}  // namespace
}  // namespace understudy
