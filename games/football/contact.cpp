#include "games/football/contact.hpp"

#include <vector>

#include "games/football/state.hpp"

namespace understudy::football {
namespace {

/// Two players touch when their centres are this close.
constexpr double touching_distance = 0.75 * metres_per_yard;
/// Players who are both slower than this step around each other.
constexpr double side_step_speed = 3 * metres_per_yard;
constexpr double arms_length = 1.25 * metres_per_yard;
/// How fast a block travels when only one side pushes.
constexpr double shoving_speed = 2.5;

bool in_a_block(std::span<const Intent> intents, PlayerId a, PlayerId b) {
  return intents[a].blocking == b || intents[b].blocking == a;
}

bool both_slow(const Player& a, const Player& b) {
  return glm::length(a.velocity) < side_step_speed && glm::length(b.velocity) < side_step_speed;
}

/// With a referee watching, nobody may knock a receiver off his route, a back slips past his own line,
/// and a defender past a blocker whom he has beaten.
bool has_right_of_way(const World& world, std::span<const Intent> intents, PlayerId self, PlayerId other) {
  const Player& player = world.players[self];
  if (player.team == 1 && world.players[other].team == 0 && state_of(world).beaten_until[other] > world.time)
    return true;
  if (player.team != 0 || player.role == "OL" || !state_of(world).referee) return false;
  if (world.players[other].team == 0) return true;
  return world.ball.holder != self && !intents[self].blocking && intents[other].blocking != self;
}

/// Protecting a passer, a blocker gives ground where on a run he would drive.
double blockers_drive(const World& world) {
  constexpr double firing_out = 1.4;
  const State& state = state_of(world);
  if (!state.referee) return 1;
  return world.ball.committed && !state.pass ? firing_out : 0;
}

/// Turns a velocity that leads into the other player to pass him, on the side that it already favours.
Vec2 side_step(const Player& self, const Player& other, Vec2 wanted) {
  const Vec2 offset = other.position - self.position;
  const double miss = glm::dot(offset, left_of(direction_of(wanted)));
  if (glm::dot(wanted, offset) <= 0 || std::abs(miss) >= touching_distance) return wanted;
  return left_of(direction_of(offset)) * (miss > 0 ? -1.0 : 1.0) * glm::length(wanted);
}

/// He cannot run on into the one whom he has met.
void give_way(Player& player, Vec2 away) {
  player.velocity -= away * std::min(0.0, glm::dot(player.velocity, away));
}

/// A player and those who have hold of him move as one, the way that their pushes add up.
void shove(const World& world, std::span<const Intent> intents, PlayerId held, std::span<Vec2> wanted) {
  const std::vector<Player>& players = world.players;
  std::vector<PlayerId> locked;
  Vec2 push = power(players[held]) * direction_of(wanted[held]);
  double total = power(players[held]);
  for (PlayerId id = 0; id < players.size(); ++id) {
    if (intents[id].blocking != held || !within_reach(players[id], players[held])) continue;
    locked.push_back(id);
    const double drive = players[id].team == 0 ? blockers_drive(world) : 1;
    push += drive * power(players[id]) * direction_of(players[held].position - players[id].position);
    total += power(players[id]);
  }
  if (locked.empty()) return;
  const Vec2 together = push * (shoving_speed / total);
  for (const PlayerId id : locked) wanted[id] = together;
  if (!intents[held].acceleration) wanted[held] = together;
}

}  // namespace

double power(const Player& player) {
  return player.mass * player.strength;
}

bool within_reach(const Player& a, const Player& b) {
  return glm::distance(a.position, b.position) < arms_length;
}

bool is_blocked(std::span<const Player> players, std::span<const Intent> intents, PlayerId player) {
  for (PlayerId id = 0; id < players.size(); ++id) {
    if (intents[id].blocking == player && within_reach(players[id], players[player])) return true;
  }
  return false;
}

void allow_for_contact(const World& world, std::span<const Intent> intents,
                       std::span<Vec2> wanted_velocities) {
  const std::vector<Player>& players = world.players;
  for (PlayerId self = 0; self < players.size(); ++self) {
    if (!intents[self].destination) continue;
    for (PlayerId other = 0; other < players.size(); ++other) {
      if (other == self || intents[other].placement || in_a_block(intents, self, other)) continue;
      if (within_reach(players[self], players[other]) && both_slow(players[self], players[other]) &&
          !has_right_of_way(world, intents, self, other)) {
        wanted_velocities[self] = side_step(players[self], players[other], wanted_velocities[self]);
      }
    }
  }
  for (PlayerId held = 0; held < players.size(); ++held) {
    if (!intents[held].placement) shove(world, intents, held, wanted_velocities);
  }
}

void collide(World& world, std::span<const Intent> intents) {
  std::vector<Player>& players = world.players;
  for (PlayerId first = 0; first < players.size(); ++first) {
    if (intents[first].placement) continue;
    for (PlayerId second = first + 1; second < players.size(); ++second) {
      Player& a = players[first];
      Player& b = players[second];
      const double overlap = touching_distance - glm::distance(a.position, b.position);
      if (overlap <= 0 || intents[second].placement) continue;

      const Vec2 normal = a.position == b.position ? Vec2(0, 1) : direction_of(b.position - a.position);
      const bool a_passes = has_right_of_way(world, intents, first, second);
      if (a_passes || has_right_of_way(world, intents, second, first)) {
        if (a.team != b.team) give_way(a_passes ? b : a, a_passes ? normal : -normal);
        continue;
      }
      const double a_yields = power(b) / (power(a) + power(b));
      a.position -= normal * overlap * a_yields;
      b.position += normal * overlap * (1 - a_yields);

      const bool elastic = !both_slow(a, b) && !in_a_block(intents, first, second);
      const double closing = std::max(0.0, glm::dot(a.velocity - b.velocity, normal));
      const Vec2 exchange = normal * closing * (elastic ? 2.0 : 1.0);
      a.velocity -= exchange * a_yields;
      b.velocity += exchange * (1 - a_yields);
    }
  }
}

}  // namespace understudy::football
