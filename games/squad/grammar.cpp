#include <algorithm>

#include "engine/team/casting.hpp"
#include "games/squad/parts.hpp"
#include "games/squad/scouting.hpp"

namespace understudy::squad {
namespace {

bool threat_gone(const World& world, PlayerId player) {
  return foes_of(world, player).empty();
}

bool out_of_range(const World& world, PlayerId player) {
  return std::ranges::none_of(members_of(world, world.players[player].team), [&](PlayerId member) {
    return std::ranges::any_of(foes_of(world, member),
                               [&](PlayerId foe) { return can_hit(world, foe, member); });
  });
}

}  // namespace

const Grammar& grammar() {
  static const Grammar squad{
      .parallel = {{"fire",
                    {"await", "bound", "fall_back", "form_up", "formation", "learned", "move",
                     "take_cover"}}},
      .last = {"formation", "pursue", "cover", "shadow", "zone", "avoid"},
      .events = {"fired_on", "threat_down", "member_lost", "arrived"},
      .conditions = {{"threat_gone", threat_gone}, {"out_of_range", out_of_range}},
      .places = {{"objective", [](const World& world, PlayerId) { return state_of(world).objective; }},
                 {"start", [](const World& world, PlayerId) { return world.ball.lineup; }},
                 {"threat",
                  [](const World& world, PlayerId player) { return danger_to(world, player).place; }}},
      .roster = {.teams = {"Squad", "Threats"}, .scoring = {"metres", "success", "successes"}}};
  return squad;
}

}  // namespace understudy::squad
