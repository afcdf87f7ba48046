#include <algorithm>

#include "games/soccer/script.hpp"
#include "games/soccer/state.hpp"
#include "games/soccer/tactics.hpp"

namespace understudy::soccer {
namespace {

constexpr long patience = 3L * ticks_per_second;

/// The point on his goal line that he covers.
Vec2 rear_target(Vec2 ball) {
  return {-half_length, ball.y * half_goal / half_width};
}

}  // namespace

// He passes by the book whatever the field players' style.
Keeper::Keeper(const Style& style)
    : style_{.min_pass = style.keeper_min_pass,
             .keeper_tending_distance = style.keeper_tending_distance,
             .keeper_intercept_range = style.keeper_intercept_range} {}

std::string_view Keeper::name() const {
  constexpr std::array names{"tend_goal", "intercept_ball", "return_home", "put_ball_back"};
  return names[static_cast<std::size_t>(task_)];
}

Command Keeper::decide(World& world, PlayerId self) {
  const View view(world, team_of(self));
  task_ = next_task(world, self, view);
  switch (task_) {
    case Task::tend_goal: {
      const Vec2 rear = rear_target(view.ball);
      return {rear + direction_of(view.ball - rear) * style_.keeper_tending_distance};
    }
    case Task::intercept_ball:
      return {BallPath(view.ball, view.ball_velocity).ahead_of(view.mates[keeper])};
    case Task::return_home:
      return {region_centre(keeper_region)};
    case Task::put_ball_back:
      break;
  }
  Command command;
  if (const auto aim = choose_pass(view, world.tick - referee_of(world).touch->tick))
    command.strike = {Kick::pass, *aim};
  return command;
}

Keeper::Task Keeper::next_task(const World& world, PlayerId self, const View& view) const {
  const Referee& referee = referee_of(world);
  if (referee.stopped) return Task::return_home;
  if (world.ball.holder == self) return Task::put_ball_back;

  const Vec2 position = view.mates[keeper];
  const bool in_control = referee.in_control(team_of(self));
  const bool too_far = !within(position, rear_target(view.ball), style_.keeper_intercept_range);
  const bool nearest_of_team = view.nearest_to(view.ball) == keeper;
  const auto nearest_of_all = [&] {
    return nearest_of_team && within(position, view.ball, view.nearest_opponent(view.ball));
  };
  if (task_ == Task::intercept_ball)
    return too_far && !nearest_of_all() ? Task::return_home : Task::intercept_ball;
  if (task_ == Task::return_home && in_control && position.x > region_size.x - half_length)
    return Task::return_home;
  if (!in_control && within(view.ball, -goal_centre, style_.keeper_intercept_range))
    return Task::intercept_ball;

  // His team-mates leave him a back pass, and a still ball that he is nearest to.
  const bool back_pass = in_control && referee.touch->kick == Kick::pass && view.ball_velocity.x < 0;
  if ((back_pass && nearest_of_team) || (view.ball_velocity == Vec2{} && nearest_of_all()))
    return Task::intercept_ball;
  return too_far && in_control ? Task::return_home : Task::tend_goal;
}

std::optional<Vec2> Keeper::choose_pass(const View& view, long held_ticks) const {
  if (const auto aim = find_pass(view, style_, keeper, 1); aim || held_ticks < patience) return aim;
  return view.mates[std::ranges::max(field_shirts, {}, [&](Shirt shirt) {
    return view.clearance({Kick::pass, view.ball, view.mates[shirt], 1, view.mates[shirt]});
  })];
}

}  // namespace understudy::soccer
