#include "games/football/body.hpp"

#include <cmath>
#include <map>

#include "core/schema.hpp"

namespace understudy::football {
namespace {

/// A typical professional, and how he moves in a game.
struct Position {
  Roster::Build build;
  double top_speed = 0;     ///< Yards a second.
  double acceleration = 0;  ///< Likewise, each second.
  double grip = 0;
  double stiffness = 0;
};

/// The movement is fitted to tracking by `./dev bench football`.
const Position& position_of(std::string_view role) {
  static const std::map<std::string_view, Position> by_role{
      {"QB", {{4.85, 225, 65}, 6.5, 2.8, 2.9, 0.6}}, {"RB", {{4.55, 215, 75}, 8.8, 4.0, 2.5, 1.1}},
      {"WR", {{4.5, 200, 60}, 9.4, 4.5, 2.4, 1.1}},  {"TE", {{4.75, 255, 80}, 8.0, 3.8, 2.3, 0.9}},
      {"OL", {{5.25, 315, 90}, 5.6, 2.4, 2.9, 0.8}}, {"DL", {{5.0, 295, 90}, 6.6, 2.8, 2.5, 0.7}},
      {"LB", {{4.7, 240, 80}, 8.1, 3.3, 2.2, 1.0}},  {"DB", {{4.5, 200, 60}, 9.1, 3.9, 2.2, 1.0}}};
  // For any other role, the fit to all of them together.
  static const Position anyone{{4.8, 225, 70}, 8.3, 3.7, 2.2, 1.0};
  const auto found = by_role.find(role);
  return found != by_role.end() ? found->second : anyone;
}

}  // namespace

const std::vector<Level>& levels() {
  constexpr double foot = metres_per_yard / 3;
  static const std::vector<Level> all{{"pro", 1, 1, 70.75 * foot},
                                      {"college", 1.03, 0.95, 60 * foot},
                                      {"high-school", 1.1, 0.78, 160 * foot / 3},
                                      {"youth", 1.35, 0.45, 160 * foot / 3}};
  return all;
}

const Level& level_named(std::string_view name) {
  const Level* found = find_named(levels(), name);
  return found != nullptr ? *found : levels().front();
}

Roster::Build typical_build(std::string_view role, std::string_view level) {
  const Roster::Build& professional = position_of(role).build;
  const Level& scale = level_named(level);
  return {std::round(professional.forty * scale.slower * 100) / 100,
          std::round(professional.weight * scale.lighter), professional.strength};
}

void set_build(Player& player, const Roster::Build& build) {
  // Getting up to speed costs anyone about a second of the dash.
  constexpr double start_seconds = 1;
  const Position& typical = position_of(player.role);
  const double pace = (typical.build.forty - start_seconds) / (build.forty - start_seconds);
  player.top_speed = typical.top_speed * pace * metres_per_yard;
  player.acceleration = typical.acceleration * pace * metres_per_yard;
  player.grip = typical.grip;
  player.stiffness = typical.stiffness;
  player.mass = build.weight * kilograms_per_pound;
  player.strength = build.strength;
}

}  // namespace understudy::football
