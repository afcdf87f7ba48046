#include "sim/squad/body.hpp"

#include <algorithm>

#include "sim/geometry.hpp"
#include "sim/squad/scouting.hpp"

namespace understudy::squad {
namespace {

constexpr double elbow_room = 1.2;

std::optional<Vec2> destination_of(const Map& map, const Intent& intent) {
  if (!intent.destination) return {};
  return map.standing_room(glm::clamp(*intent.destination, Vec2(), map.bounds().high));
}

void listen(World& world, PlayerId id, const Intent& intent) {
  Soldier& soldier = state_of(world).soldiers[id];
  const bool dash = intent.destination && is_dash(world, id, *intent.destination, intent.speed);
  const bool was_up = std::exchange(soldier.risen, dash && !soldier.risen);
  if (soldier.risen) return;
  if (dash && was_up) soldier.dashing_since = world.time;
  soldier.aim = intent.strike ? std::optional(intent.strike->aim) : std::nullopt;
  soldier.speed = std::clamp(intent.speed, 0.0, world.players[id].top_speed);
  soldier.destination = destination_of(map_of(world), intent);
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

void follow_dash(World& world, PlayerId id, const Intent& intent) {
  constexpr double longest_seconds = 4;
  State& state = state_of(world);
  Soldier& soldier = state.soldiers[id];
  if (!soldier.dashing_since) return;
  state.last_dashing = world.time;
  const bool arrived =
      !soldier.destination || glm::distance(world.players[id].position, *soldier.destination) < cell_size / 2;
  const bool called_off = destination_of(map_of(world), intent) != soldier.destination;
  if (arrived || called_off || foes_of(world, id).empty() ||
      world.time > *soldier.dashing_since + longest_seconds)
    soldier.dashed_at = *std::exchange(soldier.dashing_since, std::nullopt);
}

}  // namespace

bool is_dash(const World& world, PlayerId player, Vec2 destination, double speed) {
  constexpr double shortest = 2.5;
  return speed >= running_speed && glm::distance(world.players[player].position, destination) > shortest &&
         !foes_of(world, player).empty();
}

bool decides(const World& world, PlayerId player) {
  const bool by_hand = world.orders[player].part == Orders::Part::by_hand;
  return world.tick % ticks_per_decision == 0 && (by_hand || !state_of(world).soldiers[player].dashing_since);
}

void move_soldiers(World& world, std::span<const Intent> intents) {
  const Map& map = map_of(world);
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    Player& player = world.players[id];
    Soldier& soldier = state_of(world).soldiers[id];
    if (player.lost) continue;
    player.position = map.standing_room(player.position);  // A drill may have put him anywhere.
    if (decides(world, id)) listen(world, id, intents[id]);
    if (world.tick % ticks_per_decision == 0 && soldier.destination)
      soldier.waypoint = waypoint(map, player.position, *soldier.destination);
    if (const auto& placement = intents[id].placement) {
      player.position = placement->position;
      player.velocity = placement->velocity;
    } else {
      player.velocity +=
          no_longer_than(player.acceleration * tick, wanted_velocity(player, soldier) - player.velocity);
      walk(map, player, (player.velocity + jostle(world, player)) * tick);
    }
    const bool moving = glm::length(player.velocity) > standing_speed;
    follow_dash(world, id, intents[id]);
    if (moving) {
      player.heading = direction_of(player.velocity);
    } else if (soldier.aim) {
      player.heading = direction_of(*soldier.aim - player.position);
    }
  }
}

}  // namespace understudy::squad
