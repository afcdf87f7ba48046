#include <algorithm>

#include "engine/play/rule_type.hpp"
#include "games/football/contact.hpp"
#include "games/football/state.hpp"

namespace understudy::football {

namespace {

/// A lineman, or anyone who is coming through the line.
bool rushes(const World& world, const Player& defender) {
  constexpr double looking_ahead = 0.8;
  const Vec2 soon = defender.position + defender.velocity * looking_ahead - world.ball.lineup;
  return defender.role == "DL" || (soon.x < 0.5 && std::abs(soon.y) < 9 && defender.velocity.x < 0);
}

/// Sets back from the line, takes the nearest rusher whom nobody has, and keeps between him and the ball.
class ProtectRule final : public CopyableRule<ProtectRule> {
 public:
  explicit ProtectRule(const Parameters& given)
      : slide_(given.text("slide") == "left"    ? 1
               : given.text("slide") == "right" ? -1
                                                : 0) {}

  std::string_view name() const override { return "protect"; }

  void steer(const Turn& turn, Intent& intent) override {
    constexpr double stance = 0.7;
    constexpr double setting_speed = 3;
    const World& world = turn.world;
    const Player& self = world.players[turn.self];
    std::optional<PlayerId>& man = state_of(turn.world).guarding[turn.self];
    if (!man || turn.game.decides(world, turn.self)) man = choose(world, turn.self);
    // The pocket is deepest at its edges.
    const double width = std::abs(self.lineup.y - world.ball.lineup.y);
    const double set = std::min(self.lineup.x, world.ball.lineup.x - 2.7 - 0.4 * std::min(width, 3.0));
    intent.destination = {set, self.lineup.y + slide_};
    intent.speed = setting_speed;
    if (!man || state_of(world).pass) return;
    const Player& rusher = world.players[*man];
    const Vec2 to_ball = direction_of(Vec2(world.ball.position) - rusher.position);
    const Vec2 in_his_way = rusher.position + to_ball * stance;
    intent.destination = {std::min(in_his_way.x, set), in_his_way.y};
    if (in_his_way.x < set) intent = {.destination = in_his_way, .drift = rusher.velocity};
    if (in_his_way.x < set && glm::dot(direction_of(self.position - rusher.position), to_ball) > 0.3)
      intent.blocking = man;
  }

 private:
  /// He keeps a man whom he has hold of alone. With nobody left, he helps a neighbour.
  std::optional<PlayerId> choose(const World& world, PlayerId id) const {
    constexpr double taken = 6;
    const Player& self = world.players[id];
    const std::vector<std::optional<PlayerId>>& guarding = state_of(world).guarding;
    std::optional<PlayerId> best;
    double least = 2 * taken;
    for (PlayerId other = 0; other < world.players.size(); ++other) {
      const Player& rusher = world.players[other];
      if (rusher.team == self.team || !rushes(world, rusher)) continue;
      double cost = glm::distance(rusher.position, self.position + Vec2(0, 1.2 * slide_));
      bool shared = false;
      for (PlayerId mate = 0; mate < guarding.size(); ++mate) {
        shared = shared || (mate != id && guarding[mate] == other);
      }
      if (!shared && guarding[id] == other) return other;
      cost += shared ? taken : 0;
      if (cost >= least) continue;
      least = cost;
      best = other;
    }
    return best;
  }

  double slide_;
};

const bool registered = register_rule({.name = "protect",
                                       .about = "Sets back, and picks up whoever rushes the passer",
                                       .game = "football",
                                       .parameters = {Parameter::choice("slide", {"none", "left", "right"})},
                                       .make = make_rule<ProtectRule>});

}  // namespace
}  // namespace understudy::football
