#include "games/soccer/actuators.hpp"

#include <glm/common.hpp>

#include "engine/game.hpp"
#include "games/soccer/body.hpp"

namespace understudy::soccer {
namespace {

/// In the order of Kick, which is also their priority.
constexpr std::array<std::string_view, 3> kick_names{"shoot", "pass", "dribble"};

std::optional<Vec2> point_of(const Action& action, std::string_view actuator) {
  const ValueView values = action[actuator];
  if (values.size() != 2 || !std::isfinite(values[0]) || !std::isfinite(values[1])) return std::nullopt;
  return vector_of(values);
}

/// To a multiple of about a tenth of a millimetre, which a float holds exactly anywhere on the pitch.
Vec2 rounded(Vec2 point) {
  constexpr double steps_per_metre = 8192;
  return glm::round(point * steps_per_metre) / steps_per_metre;
}

}  // namespace

std::vector<Actuator> actuators() {
  return {Actuator::point("move").within(2), Actuator::point("shoot").when("can_kick").within(2),
          Actuator::point("pass").when("can_kick").within(2),
          Actuator::point("dribble").when("can_kick").within(1.5)};
}

Intent intent_of(const Command& command, int team) {
  Intent intent;
  if (command.move) intent.destination = turned_for(team, rounded(*command.move));
  if (command.strike) intent.strike = {command.strike->kind, turned_for(team, rounded(command.strike->aim))};
  return intent;
}

Intent intent_of(const Action& action, int team) {
  Command command{point_of(action, "move")};
  for (std::size_t kick = 0; kick < kick_names.size() && !command.strike; ++kick) {
    if (const auto aim = point_of(action, kick_names[kick]))
      command.strike = {static_cast<Kick::Kind>(kick), *aim};
  }
  return intent_of(command, team);
}

void fill_action(const Intent& intent, int team, Action& action) {
  action.clear();
  if (intent.destination) set_point(action, "move", turned_for(team, *intent.destination));
  if (intent.strike) set_point(action, kick_names[intent.strike->kind], turned_for(team, intent.strike->aim));
}

}  // namespace understudy::soccer
