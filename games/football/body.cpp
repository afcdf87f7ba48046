#include "games/football/body.hpp"

#include <map>

namespace understudy::football {

Body Body::typical_of(std::string_view role) {
  static const std::map<std::string_view, Body> by_role{
      {"QB", {4.85, 225, 65}}, {"RB", {4.55, 215, 75}}, {"WR", {4.5, 200, 60}}, {"TE", {4.75, 255, 80}},
      {"OL", {5.25, 315, 90}}, {"DL", {5.0, 295, 90}},  {"LB", {4.7, 240, 80}}, {"DB", {4.5, 200, 60}}};
  const auto found = by_role.find(role);
  return found != by_role.end() ? found->second : Body{4.8, 225, 70};
}

void Body::give_to(Player& player) const {
  // He speeds up evenly and then holds his speed, so the run-up costs him half its length in time.
  constexpr double run_up_seconds = 2;
  player.top_speed = 40 * metres_per_yard / (forty - run_up_seconds / 2);
  player.acceleration = player.top_speed / run_up_seconds;
  player.mass = pounds * kilograms_per_pound;
  player.strength = strength;
}

}  // namespace understudy::football
