#include "sim/game.hpp"

#include "datasets/format.hpp"
#include "sim/controls.hpp"
#include "sim/eleven/artist.hpp"
#include "sim/eleven/formation.hpp"
#include "sim/eleven/motion.hpp"
#include "sim/eleven/sensors.hpp"
#include "sim/eleven/state.hpp"
#include "sim/engine.hpp"
#include "sim/geometry.hpp"
#include "sim/play/wording.hpp"
#include "sim/team_game.hpp"

namespace understudy::eleven {
namespace {

constexpr double spell_seconds = 60;

class ElevenControls final : public Controls {
 public:
  std::vector<std::string> buttons() const override { return {}; }
  std::vector<std::string> sides() const override { return {"Home", "Away"}; }
  World practice(const std::string& teacher, std::uint64_t seed) const override {
    require_one_of("teacher", teacher, game_named("soccer-11").teachers());
    return kick_off(seed);
  }
  bool drivable(const World& world, PlayerId player) const override {
    return in_field(world.players[player]);
  }
  std::optional<long> period(const World& world) const override {
    return over(world) ? std::nullopt : std::optional(0L);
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

class Eleven final : public Game {
 public:
  std::string_view name() const override { return "soccer-11"; }
  double tick_seconds() const override { return tick; }

  World reset(std::uint64_t seed) const override { return kick_off(seed); }
  void advance(World& world, std::span<const Intent> intents) const override {
    eleven::advance(world, intents);
  }

  const Schema& schema() const override { return eleven::schema(); }
  std::optional<double> decision_seconds() const override { return ticks_per_decision * tick; }
  bool decides(const World& world, PlayerId /*player*/) const override {
    return world.tick % ticks_per_decision == 0;
  }
  void sense(const World& world, PlayerId player, Situation& situation) const override {
    eleven::sense(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& world, PlayerId player) const override {
    return eleven::intent_of(action, world.players[player]);
  }

  std::vector<std::string> teachers() const override { return {"formation"}; }
  void record(const Lesson& lesson, Sink& sink, const Progress& progress) const override {
    const double seconds = lesson.minutes * 60;
    for (std::size_t spell = 0; spell * spell_seconds < seconds; ++spell) {
      const double left = seconds - spell * spell_seconds;
      for (Episode& episode :
           episodes_of(controls().practice(lesson.teacher, lesson_seed(lesson.seed, spell)), left)) {
        episode.id = formatted("{}/{}", spell + 1, episode.labels["player"]);
        if (!episode.samples.empty()) must(sink.add_episode(std::move(episode)));
      }
      if (progress) progress(std::min(1.0, (spell + 1) * spell_seconds / seconds));
    }
  }

  std::vector<std::string> rewards(int /*team*/) const override { return {"keep_the_ball"}; }
  void earnings(const World& world, int team, Values& earned) const override {
    earned = {static_cast<float>(state_of(world).possession[team])};
  }

  const Artist& artist() const override { return eleven::artist(); }
  const Controls& controls() const override { return controls_; }

 private:
  /// Of the home team's field players.
  std::vector<Episode> episodes_of(World world, double seconds) const {
    std::vector<Episode> episodes(world.players.size(), {.ending = Ending::truncated});
    Situation situation(schema());
    while (world.time < std::min(seconds, spell_seconds)) {
      const std::vector<Intent> intents = gather_intents(*this, world);
      for (PlayerId id = 0; id < world.players.size(); ++id) {
        const Player& player = world.players[id];
        if (player.team != 0 || !in_field(player) || !decides(world, id)) continue;
        sense(world, id, situation);
        episodes[id].labels["player"] = player.name;
        episodes[id].samples.push_back(
            {world.time, situation.values(), action_for(*intents[id].acceleration, player)});
      }
      apply_intents(*this, world, intents);
    }
    return episodes;
  }

  ElevenControls controls_;
};

const bool registered = register_game(std::make_unique<Eleven>());

}  // namespace
}  // namespace understudy::eleven
