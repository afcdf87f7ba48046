#pragma once

#include <string_view>

#include "games/soccer/actuators.hpp"
#include "games/soccer/team_plan.hpp"

namespace understudy::soccer {

/// The book's field player, in any style.
class FieldPlayer {
 public:
  explicit FieldPlayer(const Style& style) : style_(style) {}

  /// His state.
  std::string_view name() const;
  Command decide(World& world, PlayerId self);

 private:
  enum class Task : std::uint8_t { return_home, wait, chase_ball, receive_ball, support_attacker };

  Task next_task(const World& world, PlayerId self, const View& view) const;
  std::optional<Vec2> destination(const TeamPlan& plan, const View& view, Shirt shirt) const;
  Intent::Strike choose_kick(TeamPlan& plan, const View& view, Shirt shirt, double power) const;
  bool asks_for_ball(TeamPlan& plan, const View& view, Shirt mate) const;
  Vec2 home(TeamPlan::Phase phase, Shirt shirt) const;

  Style style_;
  Task task_ = Task::return_home;
  TeamPlan::Phase phase_ = TeamPlan::Phase::kick_off;  ///< At his last decision.
  Vec2 waiting_at_{};
};

/// Runs at the ball and kicks it goalwards, whatever his team-mates do.
struct Chaser {
  static std::string_view name() { return "chase_ball"; }
  static Command decide(World& world, PlayerId self);
};

}  // namespace understudy::soccer
