#pragma once

#include "engine/held_intent.hpp"
#include "games/soccer/actuators.hpp"
#include "games/soccer/referee.hpp"

namespace understudy::soccer {

/// Makes a rule of a `Mind`, which has `name` and `Command decide(World&, PlayerId)`. Like a learned player,
/// it is asked only on decision ticks and acts only through the actuators.
template <class Mind>
class Script final : public CopyableRule<Script<Mind>> {
 public:
  explicit Script(Mind mind) : fresh_(mind), mind_(std::move(mind)) {}

  std::string_view name() const override { return mind_.name(); }

  void start(const Turn& /*turn*/) override {
    mind_ = fresh_;
    held_.drop();
  }

  void steer(const Turn& turn, Intent& intent) override {
    if (held_.due(turn.game, turn.world, turn.self))
      held_.hold(intent_of(mind_.decide(turn.world, turn.self), team_of(turn.self)));
    intent = held_.take();
  }

 private:
  Mind fresh_;
  Mind mind_;
  HeldIntent held_;
};

template <class Mind>
Cloned<Rule> script(Mind mind) {
  return std::make_unique<Script<Mind>>(std::move(mind));
}

}  // namespace understudy::soccer
