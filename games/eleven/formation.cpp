#include "games/eleven/formation.hpp"

#include <algorithm>

#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

constexpr double running_speed = 6.5;

bool nearest_of_team(const World& world, const Player& self, Vec2 place) {
  return std::ranges::none_of(world.players, [&](const Player& mate) {
    return mate.team == self.team && in_field(mate) &&
           glm::distance(mate.position, place) < glm::distance(self.position, place);
  });
}

}  // namespace

void FormationRule::steer(const Turn& turn, Intent& intent) {
  const World& world = turn.world;
  const State& state = state_of(world);
  const Player& self = world.players[turn.self];
  const Bunch mates = Bunch::of(world, self.team, turn.self);
  const Vec2 ball = world.ball.position;
  const Vec2 station = mates.position + state.stations[turn.self];
  Vec2 place =
      glm::clamp(glm::mix(station, ball, settings_.ball_pull), -state.pitch / 2.0, state.pitch / 2.0);
  Vec2 drift = settings_.follow * mates.velocity;
  if (settings_.chases && !in_field(self)) {
    place = self.lineup + ball * 0.06;
    drift = {};
  }
  const Vec2 meeting = ball + Vec2(world.ball.velocity) * 0.4;
  if (settings_.chases && in_field(self) && nearest_of_team(world, self, meeting)) {
    intent.acceleration =
        acceleration_towards(no_longer_than(running_speed, 2.0 * (meeting - self.position)), self);
  } else {
    intent.acceleration =
        settings_.response * (drift + settings_.urgency * (place - self.position) - self.velocity);
  }
}

World kick_off(std::uint64_t seed) {
  constexpr std::array<Vec2, 11> places{{{-48, 0},
                                         {-30, -21},
                                         {-32, -7},
                                         {-32, 7},
                                         {-30, 21},
                                         {-16, -23},
                                         {-18, -7},
                                         {-18, 7},
                                         {-16, 23},
                                         {-3, -10},
                                         {-3, 10}}};
  World world{.random = Random(seed)};
  for (const int team : {0, 1}) {
    for (std::size_t shirt = 1; const Vec2 place : places) {
      const double way = team == 0 ? 1 : -1;
      const Vec2 at = way * place + Vec2{world.random.uniform(-2, 2), world.random.uniform(-2, 2)};
      world.players.push_back({.name = (team == 0 ? "home " : "away ") + std::to_string(shirt),
                               .role = shirt == 1   ? "GK"
                                       : shirt <= 5 ? "DF"
                                       : shirt <= 9 ? "MF"
                                                    : "FW",
                               .team = team,
                               .position = at,
                               .heading = {way, 0},
                               .lineup = at});
      world.orders.push_back(Orders::of(std::make_unique<FormationRule>(
          FormationRule::Settings{.ball_pull = 0.15, .follow = 0.4, .chases = true})));
      ++shirt;
    }
  }
  State state;
  for (PlayerId id = 0; id < world.players.size(); ++id)
    state.stations.push_back(world.players[id].position -
                             Bunch::of(world, world.players[id].team, id).position);
  world.game_state = std::move(state);
  return world;
}

}  // namespace understudy::eleven
