#include "engine/game.hpp"

#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "games/eleven/formation.hpp"
#include "games/eleven/motion.hpp"
#include "games/eleven/parts.hpp"
#include "games/eleven/sensors.hpp"
#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

constexpr double spell_seconds = 60;

class ElevenControls final : public Controls {
 public:
  bool drivable(const World& world, PlayerId player) const override {
    return in_field(world.players[player]);
  }

  bool over(const World& world) const override { return world.time >= spell_seconds; }

  void interpret(const Input& input, const World& world, PlayerId player, Action& action) const override {
    const Player& self = world.players[player];
    const Vec2 wanted = input.destination
                            ? no_longer_than(self.top_speed, 1.5 * (*input.destination - self.position))
                            : input.stick * self.top_speed;
    action.assign(action_for(acceleration_towards(wanted, self), self));
  }
};

const ElevenControls eleven_controls;

class Eleven final : public Game {
 public:
  Eleven()
      : Game({.name = "soccer-11",
              .tick_seconds = tick,
              .ticks_per_decision = ticks_per_decision,
              .teachers = {"formation"},
              .artist = eleven::artist(),
              .controls = eleven_controls,
              .tracking = &tracked_sport()}) {}

  World start(const std::string& teacher, std::uint64_t seed) const override {
    require_one_of("teacher", teacher, teachers());
    return kick_off(seed);
  }
  void advance(World& world, std::span<const Intent> intents) const override {
    eleven::advance(world, intents);
  }

  const Schema& schema() const override { return eleven::schema(); }

  void sense(const World& world, PlayerId player, Situation& situation) const override {
    eleven::sense(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& world, PlayerId player) const override {
    return eleven::intent_of(action, world.players[player]);
  }

  void fill_action(const Intent& intent, const World& world, PlayerId player, Action& action) const override {
    action.assign(action_for(*intent.acceleration, world.players[player]));
  }

  std::vector<std::string> rewards(int /*team*/) const override { return {"keep_the_ball"}; }
  void earnings(const World& world, int team, Values& earned) const override {
    earned = {static_cast<float>(state_of(world).possession[team])};
  }
};

const bool registered = register_game(std::make_unique<Eleven>());

}  // namespace
}  // namespace understudy::eleven
