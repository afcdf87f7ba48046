#include <algorithm>

#include "engine/rules/time_limit.hpp"
#include "games/squad/parts.hpp"
#include "games/squad/scouting.hpp"

namespace understudy::squad {
namespace {

class FireRule final : public CopyableRule<FireRule> {
 public:
  FireRule() = default;
  explicit FireRule(const Parameters& given) : limit_(given), on_the_move_(given.text("when") == "always") {}

  std::string_view name() const override { return "fire"; }
  void start(const Turn& turn) override { limit_.start(turn); }
  bool finished(const Turn& turn) const override { return limit_.reached(turn); }

  void steer(const Turn& turn, Intent& intent) override {
    const World& world = turn.world;
    if (intent.destination && !on_the_move_) return;
    std::vector<PlayerId> foes = foes_of(world, turn.self);
    std::erase_if(foes, [&](PlayerId foe) { return !can_hit(world, turn.self, foe); });
    if (foes.empty()) return;
    // The squad spreads its fire to keep every threat pinned. A threat picks off whoever is in the open.
    const Player& self = world.players[turn.self];
    const auto worth = [&](PlayerId foe) {
      const Player& other = world.players[foe];
      if (self.team == 0) return state_of(world).soldiers[foe].pinned;
      return glm::length(other.velocity) <= standing_speed &&
                     map_of(world).shelters(other.position, self.position)
                 ? 1.0
                 : 0.0;
    };
    intent.strike = {.aim = world.players[std::ranges::min(foes, {}, worth)].position};
  }

 private:
  TimeLimit limit_;
  bool on_the_move_ = false;
};

const bool registered = register_rule({.name = "fire",
                                       .about = "Fires on a known threat that he can see",
                                       .game = "squad",
                                       .parameters = {Parameter::seconds(), Parameter::until(),
                                                      Parameter::choice("when", {"standing", "always"})},
                                       .adjusts = true,
                                       .make = make_rule<FireRule>});

}  // namespace

Cloned<Rule> fire_at_will() {
  return std::make_unique<FireRule>();
}

}  // namespace understudy::squad
