#include "sim/game.hpp"

#include "datasets/format.hpp"
#include "datasets/refusal.hpp"
#include "sim/football/artist.hpp"
#include "sim/football/ball.hpp"
#include "sim/football/controls.hpp"
#include "sim/football/generate.hpp"
#include "sim/football/instincts.hpp"
#include "sim/football/motion.hpp"
#include "sim/football/passing.hpp"
#include "sim/football/plays.hpp"
#include "sim/football/reads.hpp"
#include "sim/football/referee.hpp"
#include "sim/football/samples.hpp"
#include "sim/football/sensors.hpp"
#include "sim/football/state.hpp"
#include "sim/football/tracked.hpp"
#include "sim/geometry.hpp"
#include "sim/play/stage.hpp"

namespace understudy::football {
namespace {

constexpr int ticks_per_decision = ticks_per_second / 10;

bool in_coverage(const TrackedPlayer& player) {
  return player.role == "DB" || player.role == "LB";
}

class Football final : public Game {
 public:
  std::string_view name() const override { return "football"; }
  double tick_seconds() const override { return tick; }

  World reset(std::uint64_t seed) const override {
    Random random(seed);
    return stage(generate_play(random, teachers()[seed % teachers().size()]), seed);
  }
  void advance(World& world, std::span<const Intent> intents) const override {
    const double time = static_cast<double>(world.tick + 1) * tick;
    release_waiters(world);
    const std::vector<Intent> acted = with_instincts(world, intents);
    note_courses(world, intents);
    move_players(world, acted);
    throw_pass(world, acted, time);
    follow_play(world, time);
    officiate(world, acted, time);
  }

  const Schema& schema() const override { return football::schema(); }
  std::optional<double> decision_seconds() const override { return ticks_per_decision * tick; }
  bool decides(const World& world, PlayerId /*player*/) const override {
    return world.tick % ticks_per_decision == 0;
  }
  void sense(const World& world, PlayerId player, Situation& situation) const override {
    football::sense(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& /*world*/, PlayerId /*player*/) const override {
    return {.acceleration = vector_of(action["acceleration"])};
  }

  std::vector<std::string> teachers() const override { return football::teachers(); }
  void record(const Lesson& lesson, Sink& sink, const Progress& progress) const override {
    Random random(lesson.seed);
    double played = 0;
    for (int number = 1; played < lesson.minutes * 60; ++number) {
      const Play play = generate_play(random, lesson.teacher);
      TrackedPlay tracked = track(stage(play, random.next()), play.seconds);
      tracked.game = formatted("{}-{}", lesson.teacher, lesson.seed);
      tracked.id = formatted("{}/{}", tracked.game, number);
      for (Episode& episode : episodes_of(tracked, in_coverage)) must(sink.add_episode(std::move(episode)));
      played += play.seconds;
      if (progress) progress(std::min(1.0, played / (lesson.minutes * 60)));
    }
  }

  std::vector<std::string> rewards(int team) const override {
    if (team == 0) return {"gain_yards", "score", "keep_the_ball"};
    return {"concede_few_yards", "prevent_scores", "take_the_ball"};
  }
  void earnings(const World& world, int team, Values& earned) const override {
    const Outcome so_far = state_of(world).outcome.value_or(Outcome{});
    const float sign = team == 0 ? 1 : -1;
    earned = {sign * static_cast<float>(so_far.gained), so_far.scored ? sign : 0,
              so_far.result == "interception" ? -sign : 0};
  }

  double unit() const override { return metres_per_yard; }
  const Artist& artist() const override { return football::artist(); }
  const Controls& controls() const override { return football::controls(); }
  const Grammar* grammar() const override { return &football::grammar(); }
  void set_up(const Play& play, World& world) const override { football::set_up(play, world); }
  bool has_outcomes() const override { return true; }
  std::optional<Outcome> outcome(const World& world) const override { return state_of(world).outcome; }
};

const bool registered = register_game(std::make_unique<Football>());

}  // namespace
}  // namespace understudy::football
