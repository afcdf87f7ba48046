#include <algorithm>
#include <array>

#include "engine/play/rule_type.hpp"
#include "engine/rules/target.hpp"
#include "games/football/fitted.hpp"
#include "games/football/lines.hpp"
#include "games/football/reads.hpp"
#include "games/football/state.hpp"
#include "games/football/written.hpp"

namespace understudy::football {
namespace {

constexpr std::array read_names{"target", "second", "third", "fourth"};

/// Goes through his reads in order, then looks for a check-down, and throws to the first who is open. Pressed
/// or out of time, he takes the most open, or throws the ball away.
class ThrowRule final : public CopyableRule<ThrowRule> {
 public:
  explicit ThrowRule(const Parameters& given)
      : after_(given.number("after")),
        each_(given.number("read")),
        hold_(given.number("hold")),
        room_(given.number("room")) {
    for (const char* name : read_names) {
      if (!given.text(name).empty()) reads_.push_back({given.text(name)});
    }
  }

  std::string_view name() const override { return "throw"; }
  void start(const Turn& turn) override { began_ = turn.world.time; }
  bool finished(const Turn& turn) const override { return turn.world.time_of("pass").has_value(); }

  void steer(const Turn& turn, Intent& intent) override {
    const World& world = turn.world;
    if (world.ball.holder != turn.self) return;
    if (!intent.destination && !intent.acceleration && !intent.placement) move_in_the_pocket(turn, intent);
    // On some plays, the rush is on him before he can get rid of it.
    if (Random(~world.luck, turn.self).chance(fitted::sacked_under_pressure) &&
        under_pressure(world, turn.self))
      return;
    if (!chosen_ && turn.game.decides(world, turn.self)) choose(turn);
    if (!chosen_ || world.time < release_) return;
    if (chosen_->receiver) chosen_->aim = read_of(world, turn.self, *chosen_->receiver).aim;
    intent.strike = chosen_;
  }

 private:
  void choose(const Turn& turn) {
    const World& world = turn.world;
    if (!reading_from_) reading_from_ = first_look(turn);
    const double looking = world.time - reading_from_.value_or(INFINITY);
    const bool pressed = under_pressure(world, turn.self);
    if (looking < 0 && !pressed) return;

    std::optional<Intent::Strike> best;
    double most_room = std::min(-hopeless, room_);
    for (const PlayerId receiver : receivers_seen(turn, pressed ? INFINITY : looking)) {
      const Read read = read_of(world, turn.self, receiver);
      if (read.room <= most_room) continue;
      best = {.aim = read.aim, .receiver = receiver};
      most_room = read.room;
      if (most_room >= room_) break;
    }
    const bool late =
        std::isinf(hold_) ? since_snap(world) >= fitted::latest_throw && looking >= each_ : looking >= hold_;
    if (best && (most_room >= room_ || pressed || late)) {
      chosen_ = best;
    } else if (late || pressed) {
      chosen_ = {.aim = over_the_sideline(world.players[turn.self].position)};
    }
    // A coach who times the throw himself means the release.
    release_ = world.time + (std::isinf(after_) ? wind_up - tick / 2 : 0);
  }

  static constexpr double wind_up = 0.3;
  /// A defender with this many metres in hand would take the ball.
  static constexpr double hopeless = 1.5;

  static double since_snap(const World& world) { return world.time - world.time_of("snap").value_or(0); }

  static Vec2 over_the_sideline(Vec2 from) {
    constexpr double well_out = 3;
    return {from.x + 15, from.y < lines::far_sideline / 2 ? -well_out : lines::far_sideline + well_out};
  }

  /// He slides or steps up, away from the rush, and stays behind the line.
  static void move_in_the_pocket(const Turn& turn, Intent& intent) {
    constexpr double felt_within = 5;
    constexpr double shuffle = 1.8;
    const Player& self = turn.world.players[turn.self];
    if (self.position.x > turn.world.ball.lineup.x) return;
    Vec2 away{};
    for (const Player& other : turn.world.players) {
      const Vec2 offset = self.position - other.position;
      if (other.team != self.team)
        away += direction_of(offset) * std::max(0.0, felt_within - glm::length(offset));
    }
    away.x = std::min(std::max(away.x, 0.0), turn.world.ball.lineup.x - 2 - self.position.x);
    intent.destination = self.position + away;
    intent.speed = shuffle;
  }

  /// When he is told, or else when his first read breaks. Nothing while that is still to come.
  std::optional<double> first_look(const Turn& turn) const {
    if (!std::isinf(after_)) return began_ + after_;
    const auto first = reads_[0].find(turn);
    const double since = since_snap(turn.world);
    const bool ready = !first || !first->player || at_his_break(turn.world, *first->player);
    if (since + wind_up < fitted::earliest_throw || (!ready && since < fitted::latest_throw))
      return std::nullopt;
    return turn.world.time;
  }

  /// Those whom he has come to by now, in order. Anyone else who is short of the sticks is a check-down.
  std::vector<PlayerId> receivers_seen(const Turn& turn, double looking) const {
    constexpr double shallow = 10 * yard;
    const World& world = turn.world;
    std::vector<PlayerId> seen;
    for (const Target& target : reads_) {
      if (looking < 0) return seen;
      looking -= each_;
      const auto sighting = target.find(turn);
      if (sighting && sighting->player && sighting->player != turn.self) seen.push_back(*sighting->player);
    }
    for (PlayerId id = 0; id < world.players.size() && looking >= 0; ++id) {
      const Player& mate = world.players[id];
      const bool released =
          !state_of(world).guarding[id] && glm::distance(mate.position, mate.lineup) > 3 * yard;
      if (mate.team == world.players[turn.self].team && id != turn.self && is_eligible(mate.role) &&
          released && mate.position.x < world.ball.lineup.x + shallow && std::ranges::count(seen, id) == 0)
        seen.push_back(id);
    }
    return seen;
  }

  std::vector<Target> reads_;
  double after_;  ///< This and `hold_` are infinite unless they are set.
  double each_;
  double hold_;
  double room_;
  double began_ = 0;
  std::optional<double> reading_from_;
  std::optional<Intent::Strike> chosen_;
  double release_ = 0;
};

Parameter later_read(const char* name) {
  return {.name = name, .kind = Parameter::Kind::target};
}

Parameter seconds(const char* name, std::optional<double> usual = {}) {
  return Parameter::number(name, 0, 60, usual, Parameter::Quantity::time);
}

const bool registered =
    register_rule({.name = "throw",
                   .about = "Reads his receivers in order, and passes to the first who is open",
                   .game = "football",
                   .parameters = {Parameter::target(), later_read("second"), later_read("third"),
                                  later_read("fourth"), seconds("after"), seconds("read", 0.4),
                                  seconds("hold"), Parameter::length("room", -100, 100, fitted::open_by)},
                   .adjusts = true,
                   .needs_ball = true,
                   .make = make_rule<ThrowRule>});

}  // namespace
}  // namespace understudy::football
