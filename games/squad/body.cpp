#include <algorithm>

#include "games/squad/mission.hpp"

namespace understudy::squad {
namespace {

constexpr double elbow_room = 1.2;

std::optional<Vec2> destination_of(const Map& map, const Intent& intent) {
  if (!intent.destination) return {};
  return map.standing_room(glm::clamp(*intent.destination, Vec2(), map.bounds().high));
}

void listen(World& world, PlayerId id, const Intent& intent) {
  Soldier& soldier = state_of(world).soldiers[id];
  soldier.aim = intent.strike ? std::optional(intent.strike->aim) : std::nullopt;
  soldier.speed = std::clamp(intent.speed, 0.0, world.players[id].top_speed);
  soldier.destination = destination_of(map_of(world), intent);
  if (soldier.destination)
    soldier.waypoint = waypoint(map_of(world), world.players[id].position, *soldier.destination);
}

Vec2 wanted_velocity(const Player& player, const Soldier& soldier) {
  constexpr double settling_seconds = 0.25;
  if (!soldier.destination) return {};
  const double left = glm::distance(player.position, *soldier.destination);
  return direction_of(soldier.waypoint - player.position) * std::min(soldier.speed, left / settling_seconds);
}

/// Too slow to count as moving.
Vec2 jostle(const World& world, const Player& player) {
  Vec2 push{};
  for (const Player& other : world.players) {
    if (!other.lost && glm::distance(other.position, player.position) < elbow_room)
      push += direction_of(player.position - other.position);
  }
  return direction_of(push) * standing_speed;
}

/// He slides along what he runs into.
void walk(const Map& map, Player& player, Vec2 stride) {
  for (const Vec2 part : {Vec2(stride.x, 0), Vec2(0, stride.y)}) {
    if (map.open(cell_at(player.position + part))) player.position += part;
  }
}

}  // namespace

void move_soldiers(World& world, std::span<const Intent> intents) {
  const Map& map = map_of(world);
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    Player& player = world.players[id];
    Soldier& soldier = state_of(world).soldiers[id];
    if (player.lost) continue;
    player.position = map.standing_room(player.position);  // A drill may have put him anywhere.
    if (world.tick % ticks_per_decision == 0) listen(world, id, intents[id]);
    if (const auto& placement = intents[id].placement) {
      player.position = placement->position;
      player.velocity = placement->velocity;
    } else {
      player.velocity +=
          no_longer_than(player.acceleration * tick, wanted_velocity(player, soldier) - player.velocity);
      walk(map, player, (player.velocity + jostle(world, player)) * tick);
    }
    if (glm::length(player.velocity) > standing_speed) {
      player.heading = direction_of(player.velocity);
    } else if (soldier.aim) {
      player.heading = direction_of(*soldier.aim - player.position);
    }
  }
}

}  // namespace understudy::squad
