#include "games/squad/mission.hpp"

#include "common/text.hpp"
#include "engine/team/casting.hpp"
#include "games/squad/parts.hpp"
#include "games/squad/scouting.hpp"

namespace understudy::squad {
namespace {

constexpr double arrived_within = 3;

std::string_view result_of(const World& world, const Members& left) {
  if (4 * left.size() < 3 * map_of(world).squad.size()) return "heavy losses";
  if (!members_of(world, 1).empty()) return "threat remains";
  return world.time_of(TeamPlay::timed_out) ? "wait timed out" : "success";
}

}  // namespace

Terrain::Terrain(Map from) : map(std::move(from)), to_objective(map, map.objective) {
  for (const Cell threat : map.threats) to_threats.emplace_back(map, threat);
}

World mission_on(Map map, std::uint64_t seed) {
  World world{.random = Random(seed), .luck = seed};
  const auto add = [&](std::string name, const char* role, int team, Cell cell, Cell facing) {
    world.players.push_back({.name = std::move(name),
                             .role = role,
                             .team = team,
                             .position = centre_of(cell),
                             .heading = direction_of(Vec2(facing - cell)),
                             .lineup = centre_of(cell),
                             .top_speed = running_speed,
                             .acceleration = 12});
    world.orders.push_back(team == 0 ? Orders() : Orders::of(fire_at_will()));
  };
  for (std::size_t man = 0; man < map.squad.size(); ++man)
    add(std::to_string(man + 1), man == 0 ? "leader" : "rifleman", 0, map.squad[man], map.objective);
  for (std::size_t threat = 0; threat < map.threats.size(); ++threat)
    add(formatted("T{}", threat + 1), "gunner", 1, map.threats[threat], map.squad.front());
  world.ball.lineup = world.players.front().position;
  world.ball.position = {world.ball.lineup, 0};
  const Vec2 objective = centre_of(map.objective);
  world.game_state =
      State{std::make_shared<Terrain>(std::move(map)), objective, std::vector<Soldier>(world.players.size())};
  return world;
}

void judge(World& world) {
  State& state = state_of(world);
  const Members left = members_of(world, 0);
  if (!left.empty()) world.ball.position = {world.players[left.front()].position, 0};
  const bool arrived = std::ranges::any_of(left, [&](PlayerId member) {
    return glm::distance(world.players[member].position, state.objective) < arrived_within &&
           foes_of(world, member).empty();
  });
  if (!arrived && !left.empty() && world.time < mission_seconds - 1.5 * tick) return;
  if (arrived) world.announce("arrived");
  const std::string result(result_of(world, left));
  const Walks& walks = state.terrain->to_objective;
  state.outcome = {result, walks.from(world.ball.lineup) - walks.from(Vec2(world.ball.position)), world.time,
                   result == "success"};
  for (Player& player : world.players) player.velocity = {};
}

}  // namespace understudy::squad
