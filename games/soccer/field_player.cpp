#include "games/soccer/script.hpp"
#include "games/soccer/state.hpp"
#include "games/soccer/tactics.hpp"

namespace understudy::soccer {
namespace {

using Phase = TeamPlan::Phase;

constexpr double at_target_range = 10 * pixel;
constexpr double displaced_range = 2;  // He has not just slid this far: someone else drove him.
constexpr double standing_speed = 1;

bool in_inner_half(Vec2 position, Vec2 region) {
  return std::abs(position.x - region.x) < region_size.x / 4 &&
         std::abs(position.y - region.y) < region_size.y / 4;
}

std::optional<Vec2> unless_there(Vec2 target, Vec2 position) {
  return within(target, position, at_target_range) ? std::nullopt : std::optional(target);
}

}  // namespace

std::string_view FieldPlayer::name() const {
  constexpr std::array names{"return_home", "wait", "chase_ball", "receive_ball", "support_attacker"};
  return names[static_cast<std::size_t>(task_)];
}

Command FieldPlayer::decide(World& world, PlayerId self) {
  const Shirt shirt = shirt_of(self);
  const View view(world, team_of(self));
  TeamPlan& plan = state_of(world).plans[team_of(self)];
  plan.update(world, team_of(self), view, style_);

  const Task task = next_task(world, self, view);
  if (task == Task::wait && task_ != Task::wait) waiting_at_ = view.mates[shirt];
  task_ = task;
  phase_ = plan.phase;

  Command command{destination(plan, view, shirt)};
  if (task_ == Task::chase_ball && can_kick(world, self)) {
    command.strike = choose_kick(plan, view, shirt, facing(world.players[self], Vec2(world.ball.position)));
  }
  return command;
}

FieldPlayer::Task FieldPlayer::next_task(const World& world, PlayerId self, const View& view) const {
  const Shirt shirt = shirt_of(self);
  const TeamPlan& plan = state_of(world).plans[team_of(self)];
  if (plan.phase == Phase::kick_off) return Task::return_home;
  if (plan.reception && plan.reception->receiver == shirt) return Task::receive_ball;
  if (!plan.reception && !world.ball.holder && view.nearest_to(view.ball) == shirt) return Task::chase_ball;
  if (plan.supporter == shirt) return Task::support_attacker;

  const bool has_passed =
      task_ == Task::chase_ball && plan.reception && referee_of(world).touch->player == self;
  const bool still_waiting = task_ == Task::wait && plan.phase == phase_ && !world.ball.holder &&
                             within(view.mates[shirt], waiting_at_, displaced_range);
  const bool at_home = in_inner_half(view.mates[shirt], home(plan.phase, shirt));
  return has_passed || still_waiting || at_home ? Task::wait : Task::return_home;
}

std::optional<Vec2> FieldPlayer::destination(const TeamPlan& plan, const View& view, Shirt shirt) const {
  const Vec2 position = view.mates[shirt];
  switch (task_) {
    case Task::return_home:
      return unless_there(home(plan.phase, shirt), position);
    case Task::chase_ball:
      return view.ball;
    case Task::receive_ball:
      if (plan.reception->contested) return BallPath(view.ball, view.ball_velocity).ahead_of(position);
      return unless_there(plan.reception->point, position);
    case Task::support_attacker:
      return unless_there(plan.support_spot, position);
    case Task::wait:
      break;
  }
  return std::nullopt;
}

Intent::Strike FieldPlayer::choose_kick(TeamPlan& plan, const View& view, Shirt shirt, double power) const {
  if (const auto aim = find_shot(view, style_, view.ball, power, plan.random)) return {Kick::shot, *aim};
  if (plan.random.chance(style_.pot_shot_chance)) return {Kick::shot, goal_point(plan.random.uniform(-1, 1))};
  if (view.nearest_opponent_in_front(shirt) < style_.comfort_zone) {
    if (const auto aim = find_pass(view, style_, shirt, power)) return {Kick::pass, *aim};
  }
  for (const Shirt mate : field_shirts) {
    const Vec2 feet = view.mates[mate];
    if (mate != shirt && pass_suits(view, style_, feet, feet, power) && asks_for_ball(plan, view, mate) &&
        plan.random.chance(style_.answer_chance)) {
      return {Kick::pass, feet};
    }
  }
  return {Kick::dribble, dribble_point(view, style_, shirt)};
}

/// "Pass to me." It is read from what the team-mate does, so that one who is not scripted can ask too.
bool FieldPlayer::asks_for_ball(TeamPlan& plan, const View& view, Shirt mate) const {
  const bool standing = within(view.velocities[mate], {}, standing_speed);
  if (plan.supporter != mate) return standing && view.mates[mate].x > view.ball.x;
  return (standing && view.nearest_opponent_in_front(mate) >= style_.comfort_zone) ||
         find_shot(view, style_, view.mates[mate], 1, plan.random).has_value();
}

Vec2 FieldPlayer::home(Phase phase, Shirt shirt) const {
  if (phase == Phase::kick_off) return region_centre(kick_off_formation[shirt - 1]);
  return region_centre((phase == Phase::attacking ? style_.attacking : style_.defending)[shirt - 1]);
}

Command Chaser::decide(World& world, PlayerId self) {
  const int team = team_of(self);
  if (referee_of(world).stopped) return {turned_for(team, world.players[self].lineup)};
  Command command{turned_for(team, Vec2(world.ball.position))};
  if (can_kick(world, self)) command.strike = {Kick::shot, goal_centre};
  return command;
}

}  // namespace understudy::soccer
