#include "games/eleven/sensors.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

/// Of each team. The rest count only in the means, which keeps a whole match's samples small.
constexpr std::size_t players_seen = 7;

Schema make_schema() {
  const std::vector<Sensor> player{Sensor::position("position"), Sensor::vector("velocity")};
  SchemaSpec spec{.sensors = player,
                  .actuators = {Actuator::vector("acceleration").within(1).moving("position")},
                  .origin = "position",
                  .mirror = Symmetry{}};
  spec.sensors.insert(
      spec.sensors.end(),
      {Sensor::position("station"), Sensor::position("ball").made_optional(), Sensor::vector("ball_velocity"),
       Sensor::number("ball_height"), Sensor::position("mates_middle"), Sensor::vector("mates_velocity"),
       Sensor::vector("rivals_velocity"), Sensor::entities("mates", player, 2),
       Sensor::entities("rivals", player, 2)});
  return must(Schema::make(std::move(spec)));
}

}  // namespace

const Schema& schema() {
  static const Schema only = make_schema();
  return only;
}

void sense(const World& world, PlayerId player, Situation& situation) {
  const Player& self = world.players[player];
  const auto set = [&](std::string_view name, Vec2 value) {
    set_point(situation, name, turned_for(self.team, value));
  };
  situation.clear();
  for (const bool own : {true, false}) {
    std::vector<const Player*> side;
    for (const Player& other : world.players) {
      if (&other != &self && !other.lost && (other.team == self.team) == own) side.push_back(&other);
    }
    std::ranges::stable_sort(
        side, {}, [&](const Player* other) { return glm::distance(other->position, self.position); });
    for (const Player* other : std::span(side).first(std::min(side.size(), players_seen))) {
      const glm::vec2 position = turned_for(self.team, other->position);
      const glm::vec2 velocity = turned_for(self.team, other->velocity);
      situation.add(own ? "mates" : "rivals", {position.x, position.y, velocity.x, velocity.y});
    }
  }
  const Bunch mates = Bunch::of(world, self.team, player);
  set("position", self.position);
  set("velocity", self.velocity);
  set("station", mates.position + state_of(world).stations[player]);
  if (state_of(world).ball_tracked) set("ball", world.ball.position);
  set("ball_velocity", no_longer_than(30, world.ball.velocity));
  situation.set("ball_height", static_cast<float>(world.ball.position.z));
  set("mates_middle", mates.position);
  set("mates_velocity", mates.velocity);
  set("rivals_velocity", Bunch::of(world, 1 - self.team, player).velocity);
}

Values action_for(Vec2 acceleration, const Player& player) {
  const glm::vec2 turned = turned_for(player.team, acceleration);
  return {turned.x, turned.y};
}

}  // namespace understudy::eleven
