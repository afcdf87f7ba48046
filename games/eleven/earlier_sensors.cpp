// The sensors that policies of the first release were learned with.
#include <algorithm>

#include "common/refusal.hpp"
#include "games/eleven/sensors.hpp"
#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

/// Of each team. The rest count only in the means, which keeps a whole match's samples small.
constexpr std::size_t players_seen = 5;
constexpr double out_of_sight = 100;

Schema make_schema() {
  SchemaSpec spec{.actuators = {Actuator::vector("acceleration").within(1)}, .mirror = Symmetry{}};
  for (const char* name : {"position", "velocity", "station", "to_station", "ball", "ball_velocity",
                           "ball_position", "ball_from_mates", "mates_velocity", "rivals_velocity",
                           "near_mates_velocity", "near_rivals_velocity", "near_mates", "near_rivals"}) {
    spec.sensors.push_back(Sensor::vector(name));
  }
  for (const char* name : {"speed", "ball_height", "ball_distance", "mate_to_ball", "rival_to_ball"})
    spec.sensors.push_back(Sensor::number(name));
  for (const char* name : {"mates", "rivals"})
    spec.sensors.push_back(Sensor::entities(name, {Sensor::vector("offset"), Sensor::vector("velocity")}, 2));
  return must(Schema::make(std::move(spec)));
}

}  // namespace

const Schema& earlier_schema() {
  static const Schema only = make_schema();
  return only;
}

void sense_as_earlier(const World& world, PlayerId player, Situation& situation) {
  const Player& self = world.players[player];
  const Vec2 ball = world.ball.position;
  const auto set = [&](std::string_view name, Vec2 value) {
    set_point(situation, name, turned_for(self.team, value));
  };
  const auto set_number = [&](std::string_view name, double value) {
    situation.set(name, static_cast<float>(value));
  };
  const auto gap = [&](const Player* other) { return glm::distance(other->position, self.position); };
  situation.clear();
  for (const bool own : {true, false}) {
    std::vector<const Player*> side;
    Bunch near;
    double weights = 1e-9;
    double to_ball = out_of_sight;
    for (const Player& other : world.players) {
      if (&other == &self || other.lost || (other.team == self.team) != own) continue;
      side.push_back(&other);
      const double weight = 1 / std::pow(6 + gap(&other), 3);
      near = {near.position + weight * (other.position - self.position),
              near.velocity + weight * other.velocity};
      weights += weight;
      to_ball = std::min(to_ball, glm::distance(other.position, ball));
    }
    std::ranges::stable_sort(side, {}, gap);
    for (const Player* other : std::span(side).first(std::min(side.size(), players_seen))) {
      const glm::vec2 offset = turned_for(self.team, other->position - self.position);
      const glm::vec2 velocity = turned_for(self.team, other->velocity);
      situation.add(own ? "mates" : "rivals", {offset.x, offset.y, velocity.x, velocity.y});
    }
    set(own ? "near_mates" : "near_rivals", near.position / weights);
    set(own ? "near_mates_velocity" : "near_rivals_velocity", near.velocity / weights);
    set_number(own ? "mate_to_ball" : "rival_to_ball", to_ball);
  }
  const Bunch mates = Bunch::of(world, self.team, player);
  const Vec2 station = state_of(world).stations[player];
  set("position", self.position);
  set("velocity", self.velocity);
  set("station", station);
  set("to_station", mates.position + station - self.position);
  set("ball", ball - self.position);
  set("ball_velocity", no_longer_than(30, world.ball.velocity));
  set("ball_position", ball);
  set("ball_from_mates", ball - mates.position);
  set("mates_velocity", mates.velocity);
  set("rivals_velocity", Bunch::of(world, 1 - self.team, player).velocity);
  set_number("speed", glm::length(self.velocity));
  set_number("ball_height", world.ball.position.z);
  set_number("ball_distance", glm::distance(ball, self.position));
  if (state_of(world).ball_tracked) return;
  // Readings that never change teach nothing.
  for (const char* name : {"ball", "ball_from_mates"}) set(name, {});
  for (const char* name : {"ball_distance", "mate_to_ball", "rival_to_ball"}) set_number(name, out_of_sight);
}

}  // namespace understudy::eleven
