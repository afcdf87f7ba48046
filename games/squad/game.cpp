#include "engine/game.hpp"

#include "common/refusal.hpp"
#include "engine/play/shipped.hpp"
#include "engine/play/stage.hpp"
#include "games/squad/map.hpp"
#include "games/squad/mission.hpp"
#include "games/squad/parts.hpp"
#include "games/squad/sensors.hpp"
#include "games/squad/words.hpp"

namespace understudy::squad {
namespace {

constexpr Maps maps{[](std::uint64_t seed) { return text_of(generate_map(seed)); },
                    [](const std::filesystem::path& file, std::uint64_t seed) {
                      return mission_on(file.empty() ? generate_map(seed) : load_map(file), seed);
                    }};

class Squad final : public Game {
 public:
  Squad()
      : Game({.name = "squad",
              .tick_seconds = tick,
              .ticks_per_decision = ticks_per_decision,
              .teachers = {"react-to-fire", "walk-in"},
              .artist = squad::artist(),
              .controls = squad::controls(),
              .has_ball = false,
              .has_outcomes = true,
              .words = words,
              .grammar = &grammar(),
              .maps = &maps}) {}

  World start(const std::string& teacher, std::uint64_t seed) const override {
    require_one_of("teacher", teacher, teachers());
    return stage(shipped_team_play(teacher), seed);
  }
  void advance(World& world, std::span<const Intent> intents) const override {
    if (state_of(world).outcome) return;
    move_soldiers(world, intents);
    exchange_fire(world);
    judge(world);
  }

  const Schema& schema() const override { return squad::schema(); }

  void sense(const World& world, PlayerId player, Situation& situation) const override {
    squad::sense(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& world, PlayerId player) const override {
    return squad::intent_of(action, world, player);
  }

  void fill_action(const Intent& intent, const World& world, PlayerId player, Action& action) const override {
    squad::fill_action(intent, world, player, action);
  }

  std::vector<std::string> rewards(int /*team*/) const override {
    return {"succeed", "remove_threats", "stay_unhurt"};
  }
  void earnings(const World& world, int /*team*/, Values& earned) const override {
    const State& state = state_of(world);
    earned = {state.outcome && state.outcome->scored ? 1.0F : 0.0F, 0, 0};
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      const float hurt = 1 - static_cast<float>(state.soldiers[id].health) / full_health;
      world.players[id].team == 1 ? earned[1] += hurt : earned[2] -= hurt;
    }
  }

  std::optional<Outcome> outcome(const World& world) const override { return state_of(world).outcome; }
};

const bool registered = register_game(std::make_unique<Squad>());

}  // namespace
}  // namespace understudy::squad
