#pragma once

#include "engine/held_intent.hpp"
#include "games/soccer/actuators.hpp"
#include "games/soccer/referee.hpp"
#include "games/soccer/team_plan.hpp"

// The scripted players.
namespace understudy::soccer {

/// The book's field player, in any style.
class FieldPlayer {
 public:
  explicit FieldPlayer(const Style& style) : style_(style) {}

  /// His state.
  std::string_view name() const;
  Command decide(World& world, PlayerId self);

 private:
  enum class Task : std::uint8_t { return_home, wait, chase_ball, receive_ball, support_attacker };

  Task next_task(const World& world, PlayerId self, const View& view) const;
  std::optional<Vec2> destination(const TeamPlan& plan, const View& view, Shirt shirt) const;
  Intent::Strike choose_kick(TeamPlan& plan, const View& view, Shirt shirt, double power) const;
  bool asks_for_ball(TeamPlan& plan, const View& view, Shirt mate) const;
  Vec2 home(TeamPlan::Phase phase, Shirt shirt) const;

  Style style_;
  Task task_ = Task::return_home;
  TeamPlan::Phase phase_ = TeamPlan::Phase::kick_off;  ///< At his last decision.
  Vec2 waiting_at_{};
};

/// Runs at the ball and kicks it goalwards, whatever his team-mates do.
struct Chaser {
  static std::string_view name() { return "chase_ball"; }
  static Command decide(World& world, PlayerId self);
};

/// The book's keeper. He catches whatever comes within reach; that is the referee's business.
class Keeper {
 public:
  explicit Keeper(const Style& style);

  /// His state.
  std::string_view name() const;
  Command decide(World& world, PlayerId self);

 private:
  enum class Task : std::uint8_t { tend_goal, intercept_ball, return_home, put_ball_back };

  Task next_task(const World& world, PlayerId self, const View& view) const;
  std::optional<Vec2> choose_pass(const View& view, long held_ticks) const;

  Style style_;
  Task task_ = Task::tend_goal;
};

/// A script that stands in for a person. It wants what the book's player wants, with more of an eye for goal,
/// but runs in eight directions, 200 ms late, with pauses and slips. As in most games, kicks are assisted.
class Keyboard {
 public:
  static std::string_view name() { return "keyboard"; }
  Command decide(World& world, PlayerId self);

 private:
  /// Eighths of a turn from up the pitch, or nothing for no key.
  using Keys = std::optional<int>;

  void press(Keys wanted, Random& random);

  FieldPlayer wishes_{{.shot_clearance = -0.5, .dribble_to_goal = 0.7}};
  bool started_ = false;
  std::array<Keys, 2> reacting_;  ///< One for each decision of the delay, oldest first.
  Keys down_;
  int pause_left_ = 0;  ///< Decisions.
};

/// Makes a rule of a `Mind`, which has `name` and `Command decide(World&, PlayerId)`. Like a learned player,
/// it is asked only on decision ticks and acts only through the actuators.
template <class Mind>
class Script final : public CopyableRule<Script<Mind>> {
 public:
  explicit Script(Mind mind) : fresh_(mind), mind_(std::move(mind)) {}

  std::string_view name() const override { return mind_.name(); }

  void start(const Turn& /*turn*/) override {
    mind_ = fresh_;
    held_.drop();
  }

  void steer(const Turn& turn, Intent& intent) override {
    if (held_.due(turn.game, turn.world, turn.self))
      held_.hold(intent_of(mind_.decide(turn.world, turn.self), team_of(turn.self)));
    intent = held_.take();
  }

 private:
  Mind fresh_;
  Mind mind_;
  HeldIntent held_;
};

template <class Mind>
Cloned<Rule> script(Mind mind) {
  return std::make_unique<Script<Mind>>(std::move(mind));
}

}  // namespace understudy::soccer
