#include "games/squad/parts.hpp"
#include "games/squad/scouting.hpp"
#include "games/squad/sensors.hpp"

namespace understudy::squad {
namespace {

enum Button : std::uint8_t { fire, run };

constexpr double stride = 2;  // How far off the point is that the stick walks to.
/// He sees how it came out before the next mission.
constexpr double after_the_end = 1.5;

class SquadControls final : public Controls {
 public:
  std::vector<std::string> buttons() const override { return {"Fire", "Sprint"}; }
  std::vector<std::string> sides() const override { return {"Squad"}; }

  bool drivable(const World& world, PlayerId player) const override {
    return world.players[player].team == 0 && !world.players[player].lost;
  }
  std::optional<long> period(const World& world) const override {
    return state_of(world).outcome ? std::nullopt : std::optional(0L);
  }
  bool over(const World& world) const override {
    const std::optional<Outcome>& outcome = state_of(world).outcome;
    return outcome && world.time > outcome->seconds + after_the_end;
  }

  void interpret(const Input& input, const World& world, PlayerId player, Action& action) const override {
    Intent intent{.destination = input.destination,
                  .speed = input.button == run ? running_speed : walking_speed * world.manners[0].pace};
    if (!input.destination && input.stick != Vec2{})
      intent.destination = world.players[player].position + direction_of(input.stick) * stride;
    for (const PlayerId foe : foes_of(world, player)) {
      if (input.button == fire && !intent.strike && can_hit(world, player, foe))
        intent.strike = {.aim = input.aim.value_or(world.players[foe].position)};
    }
    fill_action(intent, world, player, action);
  }
};

}  // namespace

const Controls& controls() {
  static const SquadControls only;
  return only;
}

}  // namespace understudy::squad
