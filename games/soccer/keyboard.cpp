#include <numbers>

#include "games/soccer/script.hpp"
#include "games/soccer/state.hpp"

namespace understudy::soccer {
namespace {

constexpr double eighth_turn = std::numbers::pi / 4;
constexpr double reaction_seconds = 0.2;
constexpr double stride = 4;  // How far off the point that he runs to is.
constexpr double slip_chance = 0.05;
constexpr double pause_chance = 0.01;  // At each decision.
constexpr int shortest_pause = 3;
constexpr int pause_spread = 6;

int eighths(Vec2 direction) {
  return static_cast<int>(std::lround(std::atan2(direction.y, direction.x) / eighth_turn));
}

Vec2 direction(int eighths) {
  return rotated({1, 0}, eighths * eighth_turn);
}

}  // namespace

Command Keyboard::decide(World& world, PlayerId self) {
  const int team = team_of(self);
  const Vec2 position = turned_for(team, world.players[self].position);
  const Vec2 velocity = turned_for(team, world.players[self].velocity);
  const Command wish = wishes_.decide(world, self);

  // Until he notices whom he has been given, that player runs on.
  if (!std::exchange(started_, true) && !within(velocity, {}, running_speed / 2))
    reacting_.fill(eighths(velocity));
  if (referee_of(world).on_the_clock(world.tick)) {
    Keys wanted;
    if (wish.move) {
      // He allows for some of his own lateness, as far as that does not turn him back.
      const Vec2 way = *wish.move - position;
      wanted = eighths(way - no_longer_than(glm::length(way) / 2, velocity * reaction_seconds));
    }
    press(wanted, state_of(world).plans[team].random);
  }

  if (pause_left_ > 0) return {};
  Command command{std::nullopt, wish.strike};
  if (down_) command.move = position + direction(*down_) * stride;
  if (command.strike && command.strike->kind == Kick::dribble) {
    const Vec2 ball = turned_for(team, Vec2(world.ball.position));
    const Vec2 way = command.strike->aim - ball;
    command.strike->aim = ball + direction(eighths(way)) * glm::length(way);
  }
  return command;
}

void Keyboard::press(Keys wanted, Random& random) {
  down_ = std::exchange(reacting_[0], std::exchange(reacting_[1], wanted));
  if (down_ && random.chance(slip_chance)) *down_ += random.chance(0.5) ? 1 : -1;
  if (pause_left_ > 0) {
    --pause_left_;
  } else if (random.chance(pause_chance)) {
    pause_left_ = shortest_pause + static_cast<int>(random.below(pause_spread));
  }
}

}  // namespace understudy::soccer
