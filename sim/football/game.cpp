#include "sim/game.hpp"

#include "datasets/refusal.hpp"
#include "sim/football/ball.hpp"
#include "sim/football/motion.hpp"
#include "sim/football/sensors.hpp"
#include "sim/football/state.hpp"

namespace understudy::football {
namespace {

constexpr int ticks_per_decision = ticks_per_second / 10;

class Football final : public Game {
 public:
  std::string_view name() const override { return "football"; }
  double tick_seconds() const override { return tick; }

  World reset(std::uint64_t /*seed*/) const override { throw Refusal("football has no generated plays yet"); }
  void advance(World& world, std::span<const Intent> intents) const override {
    move_players(world, intents);
    follow_play(world, static_cast<double>(world.tick + 1) * tick);
  }

  const Schema& schema() const override { return football::schema(); }
  bool decides(const World& world, PlayerId /*player*/) const override {
    return world.tick % ticks_per_decision == 0;
  }
  void sense(const World& world, PlayerId player, Situation& situation) const override {
    football::sense(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& world, PlayerId player) const override {
    return football::intent_of(action, world, player);
  }

  std::vector<std::string> teachers() const override { return {}; }
  void record(const Lesson& /*lesson*/, Sink& /*sink*/, const Progress& /*progress*/) const override {
    throw Refusal("football has no teachers yet");
  }
};

const bool registered = register_game(std::make_unique<Football>());

}  // namespace
}  // namespace understudy::football
