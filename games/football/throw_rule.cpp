#include <algorithm>
#include <array>

#include "engine/play/rule_type.hpp"
#include "engine/rules/target.hpp"
#include "games/football/lines.hpp"
#include "games/football/reads.hpp"

namespace understudy::football {
namespace {

constexpr std::array read_names{"target", "second", "third", "fourth"};

/// Goes through his reads in order, and throws to the first who is open. Out of time, he takes the most open,
/// or throws the ball away.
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
    const double looking = world.time - began_ - after_;
    if (world.ball.holder != turn.self || looking < 0 || !turn.game.decides(world, turn.self)) return;

    const bool pressed = under_pressure(world, turn.self);
    std::optional<Intent::Strike> best;
    double most_room = std::min(-hopeless, room_);
    for (double seen_from = 0; const Target& target : reads_) {
      if (looking < seen_from) break;
      seen_from += each_;
      const auto sighting = target.find(turn);
      if (!sighting || !sighting->player || sighting->player == turn.self) continue;
      const Read read = read_of(world, turn.self, *sighting->player);
      if (read.room <= most_room) continue;
      best = {.aim = read.aim, .receiver = sighting->player};
      most_room = read.room;
      if (most_room >= room_) break;
    }
    const bool late = looking >= hold_;
    if (best && (most_room >= room_ || (pressed && most_room > 0) || late)) {
      intent.strike = best;
    } else if (late) {
      intent.strike = {.aim = over_the_sideline(world.players[turn.self].position)};
    }
  }

 private:
  /// A defender with this many metres in hand would take the ball.
  static constexpr double hopeless = 3;

  static Vec2 over_the_sideline(Vec2 from) {
    constexpr double well_out = 3;
    return {from.x + 15, from.y < lines::far_sideline / 2 ? -well_out : lines::far_sideline + well_out};
  }

  std::vector<Target> reads_;
  double after_;
  double each_;
  double hold_;
  double room_;
  double began_ = 0;
};

Parameter later_read(const char* name) {
  return {.name = name, .kind = Parameter::Kind::target};
}

Parameter seconds(const char* name, double usual) {
  return Parameter::number(name, 0, 60, usual, Parameter::Quantity::time);
}

const bool registered = register_rule(
    {.name = "throw",
     .about = "Reads his receivers in order, and passes to the first who is open",
     .game = "football",
     .parameters = {Parameter::target(), later_read("second"), later_read("third"), later_read("fourth"),
                    seconds("after", 0), seconds("read", 0.4), seconds("hold", 2.5),
                    Parameter::length("room", -100, 100, 1.5 * metres_per_yard)},
     .adjusts = true,
     .make = make_rule<ThrowRule>});

}  // namespace
}  // namespace understudy::football
