#include "engine/rules/learned.hpp"

#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"

namespace understudy {
namespace {

/// From a play, which names a policy file.
Cloned<Rule> make(const Parameters& given) {
  LearnedRule::Options options{
      .limit = TimeLimit(given),
      .fallback = given.rule("fallback"),
      .min_quality = given.number("min_quality"),
  };
  if (given.has("min_quality") && !options.fallback) {
    throw Refusal("'min_quality' says when a fallback takes over; add a 'fallback' rule or remove it");
  }
  const auto load = [&](const std::filesystem::path& file) { return load_policy_for(given.game(), file); };
  const Policy policy = given.file("policy", load);
  options.yields =
      given.has("pursuit") ? given.text("pursuit") == "instinct" : needs_instinct(policy.schema());
  return std::make_unique<LearnedRule>(agent_driver(given.game(), policy), std::move(options));
}

const bool registered =
    register_rule({.name = "learned",
                   .about = "Plays as a policy decides",
                   .parameters = {{.name = "policy", .kind = Parameter::Kind::file, .required = true},
                                  Parameter::seconds(),
                                  Parameter::until(),
                                  {.name = "fallback", .kind = Parameter::Kind::rule},
                                  Parameter::number("min_quality", 0, 1, 0.5),
                                  Parameter::choice("pursuit", {"learned", "instinct"})},
                   .make = make});

}  // namespace

LearnedRule::LearnedRule(Cloned<Driver> driver, Options options)
    : driver_(std::move(driver)), options_(std::move(options)) {}

void LearnedRule::start(const Turn& turn) {
  options_.limit.start(turn);
  latest_.situation = Situation(driver_->schema());
  held_.drop();
  // A seed draws a mover's plan, and a team must follow the same one.
  const int team = turn.world.players[turn.self].team;
  driver_->reset(driver_->schema().mover() != nullptr ? Random(turn.world.luck, ~0ULL - team).next()
                                                      : turn.world.random.next());
}

void LearnedRule::steer(const Turn& turn, Intent& intent) {
  if (held_.due(turn.game, turn.world, turn.self)) decide(turn);
  const Intent held = held_.take();
  if (!falling_back_) {
    intent = held;
    intent.yields = options_.yields;
  } else if (!options_.fallback->finished(turn)) {
    options_.fallback->steer(turn, intent);
  }
}

void LearnedRule::decide(const Turn& turn) {
  turn.game.sense(turn.world, turn.self, latest_.situation);
  const Decision& decision = driver_->decide(latest_.situation);
  must(decision.status);
  latest_.intent = turn.game.intent_of(decision.action, turn.world, turn.self);
  latest_.quality = decision.quality;
  latest_.miss = decision.miss;
  held_.hold(latest_.intent);

  const bool unsure = options_.fallback && decision.quality < options_.min_quality;
  if (unsure && !falling_back_) options_.fallback->start(turn);
  falling_back_ = unsure;
}

}  // namespace understudy
