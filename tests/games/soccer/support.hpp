#pragma once

#include <functional>

#include "engine/engine.hpp"
#include "engine/team_game.hpp"
#include "games/soccer/sensors.hpp"

namespace understudy::test {

inline const TeamGame& soccer_game() {
  return team_game_named("soccer");
}

inline void play_for(World& world, double seconds) {
  for (const long end = world.tick + std::lround(seconds * 60); world.tick < end;) step(soccer_game(), world);
}

/// A soccer driver that is one function.
class FunctionDriver final : public Driver {
 public:
  using Choose = std::function<void(const Situation&, Action&)>;

  explicit FunctionDriver(Choose choose) : choose_(std::move(choose)) {}

  const Schema& schema() const override { return soccer::schema(); }
  void reset(std::uint64_t /*seed*/) override {}
  std::unique_ptr<Driver> clone() const override { return std::make_unique<FunctionDriver>(*this); }

  const Decision& decide(const Situation& situation) override {
    decision_.action.clear();
    choose_(situation, decision_.action);
    return decision_;
  }

 private:
  Choose choose_;
  Decision decision_{Action(soccer::schema()), 0.25F};
};

/// Runs at the ball, and shoots at the goal's opening.
inline void chase_and_shoot(const Situation& situation, Action& action) {
  action.set("move", situation["ball"]);
  if (situation["can_kick"][0] == 1) action.set("shoot", {20.625F, 0});
}

}  // namespace understudy::test
