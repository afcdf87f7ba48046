#include "sim/rules/learned.hpp"

#include "datasets/refusal.hpp"
#include "sim/game.hpp"

namespace understudy {

LearnedRule::LearnedRule(Cloned<Driver> driver, Options options)
    : driver_(std::move(driver)), options_(std::move(options)) {}

void LearnedRule::start(const Turn& turn) {
  began_ = turn.world.time;
  situation_ = Situation(turn.game.schema());
  driver_->reset(turn.world.random.next());
}

bool LearnedRule::finished(const Turn& turn) const {
  const double half_tick = turn.game.tick_seconds() / 2;
  if (options_.seconds && turn.world.time - began_ > *options_.seconds - half_tick) return true;
  return !options_.until.empty() && turn.heard(options_.until);
}

void LearnedRule::steer(const Turn& turn, Intent& intent) {
  if (!held_ || turn.game.decides(turn.world, turn.self)) decide(turn);
  if (!falling_back_) {
    intent = *held_;
    intent.yields = options_.yields;
  } else if (!options_.fallback->finished(turn)) {
    options_.fallback->steer(turn, intent);
  }
  held_->strike.reset();
}

void LearnedRule::decide(const Turn& turn) {
  turn.game.sense(turn.world, turn.self, situation_);
  const Decision& decision = driver_->decide(situation_);
  must(decision.status);
  held_ = turn.game.intent_of(decision.action, turn.world, turn.self);
  quality_ = decision.quality;

  const bool unsure = options_.fallback && quality_ < options_.min_quality;
  if (unsure && !falling_back_) options_.fallback->start(turn);
  falling_back_ = unsure;
}

}  // namespace understudy
