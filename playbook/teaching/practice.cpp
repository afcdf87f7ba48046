#include "playbook/teaching/practice.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "engine/agent_driver.hpp"
#include "engine/engine.hpp"
#include "engine/team_game.hpp"
#include "sdk/agent.hpp"

namespace understudy {
namespace {

constexpr double history_seconds = 60;
constexpr double history_step = 0.25;
/// After taking over, what he does counts as a correction for this much live play, and then as plain
/// teaching.
constexpr double correcting_seconds = 5;
/// A button that is pressed before the ball arrives waits this long for it.
constexpr double button_seconds = 0.6;
constexpr double ready_seconds = 0.7;
/// Keeps control from flickering between two players.
constexpr double switching_margin = 0.5;

}  // namespace

World Drill::attempt(Random& random) const {
  constexpr double on_the_ball = 1.5;
  const auto shift = [&] { return variation * Vec2{random.uniform(-1, 1), random.uniform(-1, 1)}; };
  World world = start;
  world.luck = random.next();
  world.random = Random(world.luck);
  const Vec2 with_ball = shift();
  for (Player& each : world.players) {
    each.position +=
        glm::distance(each.position, Vec2(start.ball.position)) < on_the_ball ? with_ball : shift();
  }
  world.ball.position += Vec3(with_ball, 0);
  return world;
}

Practice::Setup Practice::Setup::usual(const Game& game, const Policy& policy) {
  const std::string teacher = label_in(policy.labels(), "teacher");
  const auto* with_seats = dynamic_cast<const TeamGame*>(&game);
  return {.opponent = game.usual_teacher(policy.labels()),
          .team = static_cast<int>(game.controls().sides().size()) - 1,
          .whole_team = teacher != person_teacher &&
                        (with_seats == nullptr || with_seats->seat_of(teacher) == Seat::field_players)};
}

Practice::Practice(const Game& game, Notebook& notebook, Setup setup)
    : game_(game),
      notebook_(notebook),
      setup_(std::move(setup)),
      random_(setup_.seed),
      revision_(notebook.revision()) {
  restart();
}

void Practice::change(Setup setup) {
  const bool same_world = setup.opponent == setup_.opponent && setup.team == setup_.team;
  setup_ = std::move(setup);
  if (same_world) return choose_driven();
  stop_drill();
  forget_history();
  restart();
}

float Practice::difficulty() const {
  if (difficulty_) return *difficulty_;
  const auto* scored = dynamic_cast<const TeamGame*>(&game_);
  return scored == nullptr ? 0 : adaptive_difficulty(static_cast<float>(scored->lead(world_, setup_.team)));
}

void Practice::restart() {
  if (!drill_) return enter(game_.start(setup_.opponent, lesson_seed(random_.next(), 0)));
  enter(drill_->attempt(random_));
  driven_ = drill_->player;
  ready_ticks_ = std::lround(ready_seconds / game_.tick_seconds());
  took_over_tick_ = ticks_;
  ++tries_;
}

void Practice::start_drill(Drill drill) {
  setup_.team = drill.start.players[drill.player].team;
  drill_ = std::move(drill);
  tries_ = 0;
  driving_ = Driving::person;
  restart();
}

void Practice::enter(World world) {
  break_episode();
  world_ = std::move(world);
  period_ = game_.controls().period(world_);
  stand_ins_.clear();
  reading_.reset();
  wish_ = {};
  ready_ticks_ = 0;
  choose_driven();
}

void Practice::break_episode(Ending ending) {
  notebook_.end_episode(ending);
  held_.drop();
  judge_.reset();
}

void Practice::hand_over() {
  break_episode();
  driving_ = Driving::understudy;
}

void Practice::take_over() {
  if (driving_ != Driving::understudy) return;
  // There is no habit to correct in one that has never been taught.
  driving_ = notebook_.policy().blank() ? Driving::person : Driving::correcting;
  took_over_tick_ = ticks_;
  idle_ticks_ = 0;
}

void Practice::rewind(double seconds) {
  if (history_.empty()) return;
  while (history_.size() > 1 && seconds_of(ticks_ - history_.back().tick) < seconds) history_.pop_back();
  Past past = std::move(history_.back());
  history_.pop_back();
  enter(std::move(past.world));
  driven_ = past.driven;
  took_over_tick_ = ticks_ = past.tick;
  idle_ticks_ = 0;
  take_over();
  notebook_.rewind(past.mark);
}

void Practice::drop_idle_time() {
  rewind(idle_seconds() - history_step);
}

void Practice::choose_driven() {
  const auto eligible = [&](PlayerId player) {
    return player < world_.players.size() && game_.controls().drivable_in(setup_.team, world_, player);
  };
  const auto distance = [&](PlayerId player) {
    if (!eligible(player)) return std::numeric_limits<double>::infinity();
    return glm::distance(world_.players[player].position, Vec2(world_.ball.position)) -
           (player == driven_ ? switching_margin : 0);
  };
  PlayerId chosen = 0;
  for (PlayerId player = 1; player < world_.players.size(); ++player) {
    if (distance(player) < distance(chosen)) chosen = player;
  }
  if (setup_.player && eligible(*setup_.player)) chosen = *setup_.player;
  if (drill_) chosen = drill_->player;
  if (std::exchange(driven_, chosen) == chosen) return;
  break_episode();
  reading_.reset();
}

void Practice::listen(const Input& input) {
  // A key that is still down from before he handed over does not take control back.
  if (input.any() && idle_ticks_ > 0) take_over();
  idle_ticks_ = input.any() ? 0 : idle_ticks_ + 1;
  if (!period_) ++took_over_tick_;
  if (driving_ == Driving::correcting && seconds_of(ticks_ - took_over_tick_) > correcting_seconds)
    driving_ = Driving::person;
  if (driving_ == Driving::understudy) {
    wish_ = {};
    return;
  }
  if (input.stick != Vec2{} || input.destination)
    wish_ = {input.stick, input.destination, wish_.aim, wish_.button};
  if (input.button) {
    wish_ = {wish_.stick, wish_.destination, input.aim, input.button};
    button_tick_ = ticks_;
  }
  if (seconds_of(ticks_ - button_tick_) > button_seconds) wish_.button.reset();
}

void Practice::tick(const Input& input) {
  if (ready_ticks_ > 0) {
    --ready_ticks_;
    return;
  }
  if (std::exchange(revision_, notebook_.revision()) != notebook_.revision()) {
    stand_ins_.clear();
    judge_.reset();
  }
  if (history_.empty() || seconds_of(ticks_ - history_.back().tick) >= history_step) {
    history_.push_back({ticks_, world_, driven_, notebook_.mark()});
    if (seconds_of(ticks_ - history_.front().tick) > history_seconds) history_.pop_front();
  }
  choose_driven();
  listen(input);

  drive_by_hand(world_, [&](PlayerId player) { return player == driven_; });
  std::vector<Intent> intents = gather_intents(game_, world_);
  for (PlayerId player = 0; player < intents.size() && period_; ++player) {
    const bool team_mate = game_.controls().drivable_in(setup_.team, world_, player);
    if (player == driven_ && driving_ != Driving::understudy) {
      stand_ins_.erase(player);
      follow_person(intents[player]);
    } else if (player == driven_ || (team_mate && setup_.whole_team)) {
      stand_in_for(player, intents[player]);
    } else {
      stand_ins_.erase(player);
    }
  }
  apply_intents(game_, world_, intents);
  ++ticks_;

  const std::optional<long> before = std::exchange(period_, game_.controls().period(world_));
  if (before != period_) {
    break_episode(Ending::terminated);
    stand_ins_.clear();
    reading_.reset();
  }
  const bool try_over =
      drill_ && ((before && before != period_) || world_.time > drill_->start.time + drill_->seconds);
  if (try_over || game_.controls().over(world_)) restart();
}

LearnedRule Practice::understudy_for(PlayerId player, const Policy& policy) {
  LearnedRule rule(agent_driver(game_, policy));
  rule.start({game_, world_, player});
  return rule;
}

void Practice::stand_in_for(PlayerId player, Intent& intent) {
  if (!stand_ins_.contains(player)) stand_ins_.emplace(player, understudy_for(player, notebook_.policy()));
  LearnedRule& stand_in = stand_ins_.at(player);
  must(stand_in.driver().set_difficulty(difficulty()));
  stand_in.steer({game_, world_, player}, intent);
  if (player == driven_) reading_ = stand_in.latest();
}

std::map<PlayerId, Practice::Reading> Practice::stand_in_readings() const {
  std::map<PlayerId, Reading> readings;
  for (const auto& [player, stand_in] : stand_ins_) readings.emplace(player, stand_in.latest());
  return readings;
}

void Practice::follow_person(Intent& intent) {
  if (!judge_) judge_ = understudy_for(driven_, notebook_.fitted());
  judge_->steer({game_, world_, driven_}, intent);
  if (held_.due(game_, world_, driven_)) {
    Action action(game_.schema());
    game_.controls().interpret(wish_, world_, driven_, action);
    const Intent wished = game_.intent_of(action, world_, driven_);
    held_.hold(wished);
    wish_ = wished.strike ? Input{} : Input{.aim = wish_.aim, .button = wish_.button};

    reading_ = judge_->latest();
    if (!notebook_.in_episode()) {
      notebook_.begin_episode({{"player", world_.players[driven_].name}, {"opponent", setup_.opponent}});
      episode_began_ = world_.time;
    }
    Situation situation(notebook_.policy().schema());
    game_.sense(world_, driven_, situation);
    notebook_.add({.time = world_.time - episode_began_,
                   .situation = situation.values(),
                   .action = action.values(),
                   .correction = driving_ == Driving::correcting});
  }
  intent = held_.take();
}

}  // namespace understudy
