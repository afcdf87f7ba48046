#include "sim/game.hpp"

#include "sim/squad/artist.hpp"
#include "sim/squad/body.hpp"
#include "sim/squad/controls.hpp"
#include "sim/squad/generate.hpp"
#include "sim/squad/lesson.hpp"
#include "sim/squad/map_file.hpp"
#include "sim/squad/mission.hpp"
#include "sim/squad/rules.hpp"
#include "sim/squad/sensors.hpp"

namespace understudy::squad {
namespace {

class Squad final : public Game {
 public:
  std::string_view name() const override { return "squad"; }
  double tick_seconds() const override { return tick; }

  World reset(std::uint64_t seed) const override { return taught_by(teachers().front(), seed); }
  void advance(World& world, std::span<const Intent> intents) const override {
    squad::advance(world, intents);
  }

  const Schema& schema() const override { return squad::schema(); }
  std::optional<double> decision_seconds() const override { return ticks_per_decision * tick; }
  bool decides(const World& world, PlayerId /*player*/) const override { return squad::decides(world); }
  void sense(const World& world, PlayerId player, Situation& situation) const override {
    squad::sense(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& world, PlayerId player) const override {
    return squad::intent_of(action, world, player);
  }

  std::vector<std::string> teachers() const override { return squad::teachers(); }
  void record(const Lesson& lesson, Sink& sink, const Progress& progress) const override {
    give_lesson(*this, lesson, sink, progress);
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

  const Artist& artist() const override { return squad::artist(); }
  const Controls& controls() const override { return squad::controls(); }

  bool has_ball() const override { return false; }
  bool has_maps() const override { return true; }
  std::string generate_map(std::uint64_t seed) const override { return text_of(squad::generate_map(seed)); }
  World opening(const std::filesystem::path& map, std::uint64_t seed) const override {
    return mission_on(map.empty() ? squad::generate_map(seed) : load_map(map), seed);
  }

  const Grammar* grammar() const override { return &squad::grammar(); }
  bool has_outcomes() const override { return true; }
  std::optional<Outcome> outcome(const World& world) const override { return state_of(world).outcome; }
};

const bool registered = register_game(std::make_unique<Squad>());

}  // namespace
}  // namespace understudy::squad
