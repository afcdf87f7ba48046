#pragma once

#include "engine/world.hpp"

namespace understudy::eleven {

/// Keeps his station among his mates, moves as they do, and leans towards the ball.
class FormationRule final : public CopyableRule<FormationRule> {
 public:
  struct Settings {
    double ball_pull = 0;   ///< The share of the way from his station to the ball at which he stands.
    double follow = 1;      ///< How much of his mates' velocity he takes on.
    double urgency = 0.3;   ///< The share of the way to his place that he means to go in a second.
    double response = 1.5;  ///< The share of the wanted change of velocity that he makes in a second.
    bool chases = false;    ///< The nearest to the ball goes for it.
  };

  explicit FormationRule(Settings settings) : settings_(settings) {}

  std::string_view name() const override { return "formation"; }
  void steer(const Turn& turn, Intent& intent) override;

 private:
  Settings settings_;
};

/// Two scripted teams in 4-4-2, who keep the ball from each other.
World kick_off(std::uint64_t seed);

}  // namespace understudy::eleven
