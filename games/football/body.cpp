#include "games/football/body.hpp"

#include <map>

namespace understudy::football {

Roster::Build typical_build(std::string_view role) {
  static const std::map<std::string_view, Roster::Build> by_role{
      {"QB", {4.85, 225, 65}}, {"RB", {4.55, 215, 75}}, {"WR", {4.5, 200, 60}}, {"TE", {4.75, 255, 80}},
      {"OL", {5.25, 315, 90}}, {"DL", {5.0, 295, 90}},  {"LB", {4.7, 240, 80}}, {"DB", {4.5, 200, 60}}};
  const auto found = by_role.find(role);
  return found != by_role.end() ? found->second : Roster::Build{4.8, 225, 70};
}

void set_build(Player& player, const Roster::Build& build) {
  // He speeds up evenly and then holds his speed, so the run-up costs him half its length in time.
  constexpr double run_up_seconds = 2;
  player.top_speed = 40 * metres_per_yard / (build.forty - run_up_seconds / 2);
  player.acceleration = player.top_speed / run_up_seconds;
  player.mass = build.weight * kilograms_per_pound;
  player.strength = build.strength;
}

}  // namespace understudy::football
