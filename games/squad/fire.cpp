#include <algorithm>

#include "games/squad/mission.hpp"
#include "games/squad/scouting.hpp"

namespace understudy::squad {
namespace {

constexpr double seconds_between_rounds = 0.4;
constexpr double aim_tolerance = 2;
constexpr double pin_of_a_round = 0.5;
constexpr double recovery_seconds = 2;
constexpr double steadiness_on_the_move = 0.1;
/// From further off, a man in cover cannot be hit.
constexpr double close_quarters = 14;
constexpr double seconds_between_alarms = 3;

double hit_chance(const World& world, PlayerId shooter, PlayerId target) {
  constexpr double rifle = 0.25;
  constexpr double machine_gun = 0.9;
  constexpr double through_cover = 0.25;
  constexpr double at_a_runner = 0.3;
  const Player& from = world.players[shooter];
  const Player& to = world.players[target];
  const double range = glm::distance(from.position, to.position);
  const double nearness = std::min(1.0, close_quarters / range);
  const double nerve = 1 - state_of(world).soldiers[shooter].pinned;
  const double chance = (from.team == 0 ? rifle : machine_gun) * nearness * nearness * nerve * nerve;
  const double speed = glm::length(to.velocity);
  if (speed > standing_speed) return chance * (speed > 1.5 * walking_speed ? at_a_runner : 1);
  if (!map_of(world).shelters(to.position, from.position)) return chance;
  return range > close_quarters ? 0 : chance * through_cover;
}

std::optional<PlayerId> aimed_at(const World& world, PlayerId shooter, Vec2 aim) {
  std::optional<PlayerId> target;
  double least = aim_tolerance;
  for (const PlayerId foe : foes_of(world, shooter)) {
    const double miss = glm::distance(world.players[foe].position, aim);
    if (miss >= least || !can_hit(world, shooter, foe)) continue;
    target = foe;
    least = miss;
  }
  return target;
}

void raise_alarm(World& world, PlayerId threat, PlayerId target) {
  State& state = state_of(world);
  if (foes_of(world, target).empty()) state.contact_since = world.time;
  state.soldiers[threat].known = true;
  if (world.time - world.time_of("fired_on").value_or(-INFINITY) >= seconds_between_alarms)
    world.announce("fired_on", target);
}

void fire_round(World& world, PlayerId shooter) {
  std::vector<Soldier>& soldiers = state_of(world).soldiers;
  const Player& self = world.players[shooter];
  const Vec2 aim = *soldiers[shooter].aim;
  soldiers[shooter].fired_at = world.time;
  soldiers[shooter].shot_end =
      self.position +
      no_longer_than(map_of(world).reach(self.position, aim, Ground::wall), aim - self.position);
  const std::optional<PlayerId> target = aimed_at(world, shooter, aim);
  if (!target) return;
  if (self.team == 1) raise_alarm(world, shooter, *target);

  const double steadiness = glm::length(self.velocity) > standing_speed ? steadiness_on_the_move : 1;
  Soldier& struck = soldiers[*target];
  struck.pinned += (1 - struck.pinned) * pin_of_a_round * steadiness;
  Random luck(world.luck, static_cast<std::uint64_t>(world.tick) * soldiers.size() + shooter);
  if (!luck.chance(steadiness * hit_chance(world, shooter, *target)) || --struck.health > 0) return;
  world.players[*target].lost = true;
  world.players[*target].velocity = {};
  world.announce(self.team == 0 ? "threat_down" : "member_lost", target);
}

}  // namespace

void exchange_fire(World& world) {
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    Soldier& soldier = state_of(world).soldiers[id];
    soldier.pinned *= 1 - tick / recovery_seconds;
    const bool ready = world.time - soldier.fired_at > seconds_between_rounds - tick / 2;
    if (soldier.aim && ready && !world.players[id].lost) fire_round(world, id);
  }
}

}  // namespace understudy::squad
