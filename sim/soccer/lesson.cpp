#include "sim/soccer/lesson.hpp"

#include <deque>

#include "datasets/refusal.hpp"
#include "recorder/recorder.hpp"
#include "sim/engine.hpp"
#include "sim/held_intent.hpp"
#include "sim/soccer/game.hpp"

namespace understudy::soccer {
namespace {

using Call = Coaching::Call;

constexpr long match_ticks = 5L * 60 * ticks_per_second;
constexpr double longest_lesson = 24 * 60;

/// Records one player through one match. The teacher decides throughout, even while a driver plays.
class Pupil {
 public:
  Pupil(const Soccer& game, const World& world, PlayerId player, Seat seat, const Coaching* coaching,
        Sink& sink)
      : game_(game),
        player_(player),
        seat_(seat),
        coaching_(coaching),
        recorder_(sink, {tick_length, ticks_per_decision}, {{"player", world.players[player].name}}),
        situation_(game.schema()),
        action_(game.schema()) {
    if (coaching != nullptr) driver_ = coaching->driver.clone();
  }

  /// Notes the decision, if one is due, and has the player do just what was noted.
  Call before_tick(World& world, double time, Intent& intent) {
    const bool fresh = !spell_;
    spell_ = spell_of(world, player_, seat_);
    if (!spell_) return Call::play_on;
    if (fresh) held_.drop();
    if (fresh && driver_) driver_->reset(world.random.next());
    if (held_.due(game_, world, player_)) decide(world, time, intent);
    intent = held_.take();
    return call_;
  }

  void after_tick(const World& world, float reward) {
    if (!spell_) return;
    const bool taught = call_ == Call::take_over;
    must(recorder_.tick(
        situation_, action_,
        {taught ? DrivenBy::teacher : DrivenBy::policy, taught && coaching_ != nullptr, reward}));
    if (spell_of(world, player_, seat_) != spell_)
      end_episode(world, reward != 0 ? Ending::terminated : Ending::truncated);
  }

  void end_episode(const World& world, Ending ending) {
    if (!std::exchange(spell_, std::nullopt)) return;
    game_.sense(world, player_, situation_);
    must(recorder_.end_episode(ending, &situation_));
  }

 private:
  void decide(const World& world, double time, const Intent& taught) {
    game_.sense(world, player_, situation_);
    game_.fill_action(taught, world, player_, action_);
    if (driver_) {
      const Decision& decision = driver_->decide(situation_);
      must(decision.status);
      call_ = coaching_->call({player_, time, situation_, decision, action_});
      if (call_ != Call::take_over) action_.assign(decision.action.values());
    }
    held_.hold(game_.intent_of(action_, world, player_));
  }

  const Soccer& game_;
  PlayerId player_;
  Seat seat_;
  const Coaching* coaching_;
  Recorder recorder_;
  Situation situation_;
  Action action_;
  std::unique_ptr<Driver> driver_;
  HeldIntent held_;
  Call call_ = Call::take_over;
  std::optional<long> spell_;  ///< Of the open episode.
};

/// Whether the lesson goes on.
bool play_tick(const Soccer& game, World& world, double time, std::deque<Pupil>& pupils) {
  std::vector<Intent> intents = gather_intents(game, world);
  for (const Shirt shirt : field_shirts) {
    if (pupils[shirt - 1].before_tick(world, time, intents[player_of(0, shirt)]) == Call::end_lesson)
      return false;
  }
  const int before = game.lead(world, 0);
  apply_intents(game, world, intents);
  for (Pupil& pupil : pupils) pupil.after_tick(world, static_cast<float>(game.lead(world, 0) - before));
  return true;
}

}  // namespace

void give_lesson(const Soccer& game, const Lesson& lesson, const Coaching* coaching, Sink& sink,
                 const Progress& progress) {
  if (!(lesson.minutes > 0 && lesson.minutes <= longest_lesson)) {
    throw Refusal("a soccer lesson lasts more than 0 and at most 1440 minutes");
  }
  const Team team = scripted_team(lesson.teacher);
  const Team rivals = game.scripted_team(lesson.teacher);
  const long ticks = std::lround(lesson.minutes * 60 * ticks_per_second);
  bool going = true;
  for (long tick = 0; going && tick < ticks;) {
    World world = game.line_up(team, rivals, lesson_seed(lesson.seed, tick / match_ticks));
    std::deque<Pupil> pupils;
    for (const Shirt shirt : field_shirts) {
      pupils.emplace_back(game, world, player_of(0, shirt), game.seat_of(lesson.teacher), coaching, sink);
    }
    for (; going && tick < ticks && world.tick < match_ticks; ++tick) {
      going = play_tick(game, world, static_cast<double>(tick) * tick_length, pupils);
    }
    for (Pupil& pupil : pupils) pupil.end_episode(world, Ending::truncated);
    if (progress) progress(static_cast<double>(tick) / static_cast<double>(ticks));
  }
}

}  // namespace understudy::soccer
