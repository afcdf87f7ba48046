#include "engine/game.hpp"

#include "common/refusal.hpp"
#include "engine/play/stage.hpp"
#include "games/football/ball.hpp"
#include "games/football/generate.hpp"
#include "games/football/motion.hpp"
#include "games/football/parts.hpp"
#include "games/football/reads.hpp"
#include "games/football/referee.hpp"
#include "games/football/samples.hpp"
#include "games/football/sensors.hpp"
#include "games/football/state.hpp"
#include "games/football/tracked.hpp"
#include "games/football/words.hpp"

namespace understudy::football {
namespace {

bool in_coverage(const TrackedPlayer& player) {
  return player.role == "DB" || player.role == "LB";
}

class Football final : public Game {
 public:
  Football()
      : Game({.name = "football",
              .tick_seconds = tick,
              .ticks_per_decision = ticks_per_second / 10,
              .teachers = football::teachers(),
              .artist = football::artist(),
              .controls = football::controls(),
              .has_outcomes = true,
              .unit = metres_per_yard,
              .words = words,
              .grammar = &grammar(),
              .tracking = &tracked_sport(),
              .drives = &drive_rules(),
              .scouting = &scouting()}) {}

  World start(const std::string& teacher, std::uint64_t seed) const override {
    Random random(seed);
    return stage(generate_play(random, teacher), seed);
  }
  World reset(std::uint64_t seed) const override { return start(teachers()[seed % teachers().size()], seed); }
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
  const Schema* earlier_schema() const override { return &football::earlier_schema(); }

  void sense(const World& world, PlayerId player, Situation& situation) const override {
    (situation.schema() == schema() ? football::sense : sense_as_earlier)(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& /*world*/, PlayerId /*player*/) const override {
    return {.acceleration = vector_of(action["acceleration"])};
  }

  void fill_action(const Intent& intent, const World& /*world*/, PlayerId /*player*/,
                   Action& action) const override {
    set_point(action, "acceleration", intent.acceleration.value_or(Vec2{}));
  }

  /// Its scripts do not steer by acceleration, so they teach through their tracks, as real players do.
  void record(const Lesson& lesson, Sink& sink, const Progress& progress) const override {
    Random random(lesson.seed);
    double played = 0;
    for (int number = 1; played < lesson.minutes * 60; ++number) {
      const Play play = generate_play(random, lesson.teacher);
      Tracking tracked = track(stage(play, random.next()), play.seconds);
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

  std::optional<Outcome> outcome(const World& world) const override { return state_of(world).outcome; }
};

const bool registered = register_game(std::make_unique<Football>());

}  // namespace
}  // namespace understudy::football
