#include "engine/rules/route.hpp"
#include "engine/rules/target.hpp"
#include "games/eleven/ball.hpp"
#include "games/eleven/drill.hpp"
#include "games/eleven/parts.hpp"
#include "games/eleven/state.hpp"

// Runs, dribbles and kicks. They keep in order by themselves: a kick or a dribble waits for the ball, and a
// pass waits for its receiver's run.
namespace understudy::eleven {
namespace {

constexpr double running_speed = 6.5;

/// With the time that it takes to get up to speed.
double seconds_to_run(double length, double from_speed, double speed, const Player& player) {
  const double gain = std::max(0.0, speed - from_speed);
  return length / speed + gain * gain / (2 * player.acceleration * speed);
}

/// Follows a path: with the ball if it is a dribble, and else to where a pass will meet him.
class RunRule final : public CopyableRule<RunRule> {
 public:
  explicit RunRule(const Parameters& given)
      : dribbles_(given.type() == "dribble"), path_(given.path("path")), speed_(given.number("speed")) {
    if (given.has("after")) cue_ = static_cast<std::size_t>(given.number("after"));
  }

  std::string_view name() const override { return dribbles_ ? "dribble" : "run"; }

  void start(const Turn& turn) override {
    route_.reset();
    had_ball_ = turn.world.ball.holder == turn.self;
  }

  bool finished(const Turn& turn) const override {
    const bool received = !dribbles_ && !had_ball_ && turn.world.ball.holder == turn.self;
    // A dribbler kicks in his stride.
    const bool there = dribbles_ && route_ && left_ < 0.7;
    return received || there || (route_ && route_->finished(turn));
  }

  void steer(const Turn& turn, Intent& intent) override {
    const Player& self = turn.world.players[turn.self];
    if (!route_ && due(turn)) set_off(turn);
    double& seconds = drill_of(turn.world).run_left[turn.self];
    seconds = INFINITY;
    if (!route_) return;
    route_->steer(turn, intent);
    Polyline rest{self.position, *intent.destination};
    rest.insert(rest.end(), intent.beyond.begin(), intent.beyond.end());
    left_ = length_of(rest);
    seconds = seconds_to_run(left_, glm::length(self.velocity), std::min(speed_, self.top_speed), self);
  }

 private:
  /// Null in a team play's task, which nobody drew on the pitch.
  static const Drill::Step* drawn(const Turn& turn) {
    return turn.briefing != nullptr
               ? nullptr
               : &drill_of(turn.world).steps[turn.self][turn.world.orders[turn.self].current];
  }

  bool due(const Turn& turn) const {
    const Drill& drill = drill_of(turn.world);
    if (dribbles_) return turn.world.ball.holder == turn.self;
    return drill.wanted == turn.self ||
           drill.kicks >= cue_.value_or(drawn(turn) != nullptr ? drawn(turn)->cue : 0);
  }

  /// Meeting a pass moves him a little, and the path stays where it was drawn.
  void set_off(const Turn& turn) {
    constexpr double near = 4;
    const Vec2 off = drawn(turn) != nullptr
                         ? drawn(turn)->course.front() - turn.world.players[turn.self].position
                         : Vec2{};
    Polyline path = path_;
    for (Vec2& point : path) point += glm::length(off) < near ? off : Vec2{};
    route_.emplace(std::move(path), speed_).start(turn);
  }

  bool dribbles_;
  Polyline path_;
  double speed_;
  std::optional<std::size_t> cue_;
  std::optional<RouteRule> route_;
  bool had_ball_ = false;
  double left_ = INFINITY;
};

struct Meeting {
  Vec2 spot{};
  double seconds = 0;  ///< Until he is there.
};

/// The end of the runs that he is to make before he next needs the ball, if he has any.
std::optional<Meeting> end_of_runs(const World& world, PlayerId player) {
  const Drill& drill = drill_of(world);
  const std::vector<Drill::Step>& steps = drill.steps[player];
  const std::size_t now = world.orders[player].current;
  std::optional<Meeting> meeting;
  for (std::size_t step = now; step < steps.size() && (steps[step].runs || steps[step].waits); ++step) {
    if (steps[step].runs)
      meeting = {steps[step].course.back(), step == now ? drill.run_left[player] : INFINITY};
  }
  return meeting;
}

class KickRule final : public CopyableRule<KickRule> {
 public:
  explicit KickRule(const Parameters& given)
      : kind_(static_cast<Kick>(std::ranges::find(names, given.type()) - names.begin())),
        target_{given.text("target")},
        touch_(given.number("touch")) {}

  std::string_view name() const override { return names[kind_]; }
  void start(const Turn& /*turn*/) override { kicked_ = false; }
  bool finished(const Turn& /*turn*/) const override { return kicked_; }

  void steer(const Turn& turn, Intent& intent) override {
    constexpr double most_patience = 10;
    constexpr double time_to_get_free = 2;
    const World& world = turn.world;
    if (world.ball.holder != turn.self) return;
    Drill& drill = drill_of(turn.world);
    const Vec2 ball = world.ball.position;
    const double held = world.time - drill.taken_at;
    Intent::Strike strike{kind_, shot_aim(drill.board, world.players[turn.self].team, ball)};
    if (const auto mate = kind_ == shoot ? std::nullopt : target_.find(turn)) {
      drill.wanted = strike.receiver = mate->player;
      const std::optional<Meeting> meeting = end_of_runs(world, *mate->player);
      const auto flight = [&] { return flight_seconds(kind_, glm::distance(ball, strike.aim)); };
      strike.aim = meeting ? meeting->spot : mate->position;
      // A longer ball takes longer, and so needs yet more lead.
      for (int round = 0; round < 4 && !meeting; ++round)
        strike.aim = mate->position + mate->velocity * flight();
      if (meeting && meeting->seconds > flight() && held < most_patience) return;
      if (world.orders[*mate->player].part == Orders::Part::by_hand && held < time_to_get_free) return;
    }
    if (held < touch_) return;
    intent.strike = strike;
    kicked_ = true;
  }

 private:
  static constexpr std::array<std::string_view, 4> names{"pass", "loft", "cross", "shoot"};

  Kick kind_;
  Target target_;
  double touch_;
  bool kicked_ = false;
};

bool register_kick(const char* name, const char* about) {
  return register_rule({.name = name,
                        .about = about,
                        .game = "soccer-11",
                        .parameters = {Parameter::target(), Parameter::touch(0.5)},
                        .needs_ball = true,
                        .make = kick_rule});
}

const bool registered = register_rule({.name = "run",
                                       .about = "Runs without the ball. A pass to him meets him at the end",
                                       .game = "soccer-11",
                                       .parameters = {Parameter::path("path"), speed(running_speed),
                                                      Parameter::number("after", 0, 100)},
                                       .make = make_rule<RunRule>}) &&
                        register_rule({.name = "dribble",
                                       .about = "Runs with the ball, once he has it",
                                       .game = "soccer-11",
                                       .parameters = {Parameter::path("path"), speed(4.5)},
                                       .needs_ball = true,
                                       .make = make_rule<RunRule>}) &&
                        register_kick("loft", "Lifts the ball over opponents, to a team-mate's feet") &&
                        register_kick("cross", "Whips the ball in at head height");

}  // namespace

Cloned<Rule> kick_rule(const Parameters& given) {
  return make_rule<KickRule>(given);
}

}  // namespace understudy::eleven
