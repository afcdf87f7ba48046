#include <cmath>
#include <deque>

#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "engine/engine.hpp"
#include "engine/held_intent.hpp"
#include "engine/team_game.hpp"
#include "recorder/recorder.hpp"

namespace understudy {

namespace {

using Call = Coaching::Call;

constexpr double longest_lesson = 24 * 60;

/// Records one player through one match. The teacher decides throughout, even while a driver plays.
class Pupil {
 public:
  Pupil(const TeamGame& game, const World& world, PlayerId player, Seat seat, const Coaching* coaching,
        Sink& sink)
      : game_(game),
        player_(player),
        seat_(seat),
        coaching_(coaching),
        recorder_(sink, {game.tick_seconds(), game.info.ticks_per_decision},
                  {{"player", world.players[player].name}}),
        situation_(game.schema()),
        action_(game.schema()) {
    if (coaching != nullptr) driver_ = coaching->driver.clone();
  }

  /// Notes the decision, if one is due, and has the player do just what was noted.
  Call before_tick(World& world, double time, std::span<Intent> intents) {
    Intent& intent = intents[player_];
    const bool fresh = !spell_;
    spell_ = game_.spell_of(world, player_, seat_);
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
    if (game_.spell_of(world, player_, seat_) != spell_)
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

  const TeamGame& game_;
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
bool play_tick(const TeamGame& game, World& world, double time, std::deque<Pupil>& pupils) {
  std::vector<Intent> intents = gather_intents(game, world);
  for (Pupil& pupil : pupils) {
    if (pupil.before_tick(world, time, intents) == Call::end_lesson) return false;
  }
  const int before = game.lead(world, 0);
  apply_intents(game, world, intents);
  for (Pupil& pupil : pupils) pupil.after_tick(world, static_cast<float>(game.lead(world, 0) - before));
  return true;
}

}  // namespace

void TeamGame::give(const Lesson& lesson, const Coaching* coaching, Sink& sink,
                    const Progress& progress) const {
  if (!(lesson.minutes > 0 && lesson.minutes <= longest_lesson))
    throw Refusal(formatted("a {} lesson lasts more than 0 and at most 1440 minutes", name()));
  if (coaching != nullptr) check_schema(coaching->driver);
  const Team team = teaching_team(lesson.teacher);
  const Team rivals = scripted_team(lesson.teacher);
  const long ticks = std::lround(lesson.minutes * 60 / tick_seconds());
  const long match_ticks = std::lround(5 * 60 / tick_seconds());
  bool going = true;
  for (long tick = 0; going && tick < ticks;) {
    World world = line_up(team, rivals, lesson_seed(lesson.seed, tick / match_ticks));
    std::deque<Pupil> pupils;
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      if (controls().drivable_in(0, world, id))
        pupils.emplace_back(*this, world, id, seat_of(lesson.teacher), coaching, sink);
    }
    for (; going && tick < ticks && world.tick < match_ticks; ++tick)
      going = play_tick(*this, world, static_cast<double>(tick) * tick_seconds(), pupils);
    for (Pupil& pupil : pupils) pupil.end_episode(world, Ending::truncated);
    if (progress) progress(static_cast<double>(tick) / static_cast<double>(ticks));
  }
}

}  // namespace understudy
