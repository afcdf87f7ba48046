#include <algorithm>

#include "engine/pace.hpp"
#include "games/football/parts.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

constexpr double longest_play = 15;
/// He sees how it came out before the next play.
constexpr double after_the_whistle = 1;
/// The time in which he tries to reach the velocity that is asked for.
constexpr double response_seconds = 0.25;

class FootballControls final : public Controls {
 public:
  std::vector<std::string> sides() const override { return {"Offence", "Defence"}; }

  bool drivable(const World& world, PlayerId player) const override {
    const std::string& role = world.players[player].role;
    return role != "OL" && role != "DL" && role != "QB";
  }
  std::optional<long> period(const World& world) const override {
    return world.time_of("snap") && !state_of(world).outcome && !over(world) ? std::optional(0L)
                                                                             : std::nullopt;
  }
  bool over(const World& world) const override {
    const std::optional<Outcome>& outcome = state_of(world).outcome;
    return world.time > (outcome ? outcome->seconds + after_the_whistle : longest_play);
  }

  void interpret(const Input& input, const World& world, PlayerId player, Action& action) const override {
    const Player& self = world.players[player];
    Vec2 wanted = input.stick * self.top_speed;
    if (input.destination) {
      const Vec2 way = *input.destination - self.position;
      wanted = direction_of(way) * std::min(self.top_speed, approach_speed(self, glm::length(way)));
    }
    const Vec2 change = (wanted - self.velocity) / response_seconds;
    const bool slowing = glm::dot(change, self.velocity) < 0;
    action.clear();
    set_point(action, "acceleration", no_longer_than(slowing ? braking(self) : self.acceleration, change));
  }
};

}  // namespace

const Controls& controls() {
  static const FootballControls only;
  return only;
}

}  // namespace understudy::football
