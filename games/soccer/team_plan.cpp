#include "games/soccer/team_plan.hpp"

#include <algorithm>

#include "games/soccer/state.hpp"

namespace understudy::soccer {
namespace {

constexpr double receiving_range = 11 * pixel;
constexpr double dying_speed = 1;

/// A pass is over when it arrives, goes by or dies, so that nobody waits for ever.
bool is_over(const TeamPlan::Reception& reception, const View& view) {
  return within(view.mates[reception.receiver], view.ball, receiving_range) ||
         glm::dot(reception.point - view.ball, view.ball_velocity) <= 0 ||
         within(view.ball_velocity, {}, dying_speed);
}

Shirt best_supporter(const View& view, Shirt on_the_ball, Vec2 spot) {
  if (is_attacker(on_the_ball)) return on_the_ball == 1 ? 2 : 1;
  return glm::distance(view.mates[1], spot) < glm::distance(view.mates[2], spot) ? 1 : 2;
}

}  // namespace

void TeamPlan::update(const World& world, int team, const View& view, const Style& style) {
  const Referee& referee = referee_of(world);
  updated_at = world.tick;
  phase = referee.stopped ? Phase::kick_off : referee.in_control(team) ? Phase::attacking : Phase::defending;
  if (phase != Phase::attacking) {
    reception.reset();
    supporter.reset();
    return;
  }

  const Touch& touch = *referee.touch;
  const bool fresh = std::exchange(touch_seen, touch.tick) != touch.tick;
  if (fresh) reception.reset();
  if (fresh && touch.kick == Kick::pass) {
    const Vec2 aim = turned_for(team, touch.aim);
    const Shirt receiver = view.nearest_to(aim, shirt_of(touch.player));
    reception = {receiver, BallPath(view.ball, view.ball_velocity).nearest_to(aim),
                 view.nearest_opponent(view.mates[receiver]) < style.receiver_threat};
  }
  const Shirt on_the_ball = reception ? reception->receiver : shirt_of(touch.player);
  if (reception && is_over(*reception, view)) reception.reset();

  if (world.tick >= rescore_at) {
    rescore_at = world.tick + ticks_per_second;
    spots = support_spots(view, style, view.mates[on_the_ball], random);
    support_spot = std::ranges::max_element(spots, {}, &SupportSpot::score)->point;
  }
  if (fresh) supporter = best_supporter(view, on_the_ball, support_spot);
}

}  // namespace understudy::soccer
