#include "engine/rules/learned.hpp"

#include "common/refusal.hpp"

namespace understudy {

LearnedRule::LearnedRule(Cloned<Driver> driver, Options options)
    : driver_(std::move(driver)), options_(std::move(options)) {}

void LearnedRule::start(const Turn& turn) {
  began_ = turn.world.time;
  latest_.situation = Situation(turn.game.schema());
  held_.drop();
  driver_->reset(turn.world.random.next());
}

bool LearnedRule::finished(const Turn& turn) const {
  const double half_tick = turn.game.tick_seconds() / 2;
  if (options_.seconds && turn.world.time - began_ > *options_.seconds - half_tick) return true;
  return !options_.until.empty() && turn.heard(options_.until);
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
  held_.hold(latest_.intent);

  const bool unsure = options_.fallback && decision.quality < options_.min_quality;
  if (unsure && !falling_back_) options_.fallback->start(turn);
  falling_back_ = unsure;
}

}  // namespace understudy
