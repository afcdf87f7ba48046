
#include "datasets/format.hpp"
#include "datasets/refusal.hpp"
#include "sdk/performer.hpp"
#include "sim/play/rule_type.hpp"
#include "sim/rules/learned.hpp"

// How a play names a policy file as a rule.
namespace understudy {
namespace {

constexpr double usual_min_quality = 0.5;

Policy policy_for(const Game& game, const std::filesystem::path& file) {
  Policy policy = must(Policy::load(file));
  if (policy.schema() == game.schema()) return policy;
  throw Refusal(formatted("{0} was not learned on {1}'s sensors and actuators; learn one from {1} data",
                          file.string(), game.name()));
}

Cloned<Rule> make(const Parameters& given) {
  LearnedRule::Options options{.seconds = given.number("seconds"),
                               .until = given.text("until"),
                               .fallback = given.rule("fallback"),
                               .min_quality = given.number("min_quality").value_or(usual_min_quality),
                               .yields = given.text("pursuit") != "learned"};
  if (given.number("min_quality") && !options.fallback) {
    throw Refusal("'min_quality' says when a fallback takes over; add a 'fallback' rule or remove it");
  }
  const auto load = [&](const std::filesystem::path& file) { return policy_for(given.game(), file); };
  return std::make_unique<LearnedRule>(std::make_unique<Performer>(given.file("policy", load)),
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
