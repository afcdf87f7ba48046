#include <algorithm>
#include <cmath>

#include "common/pairing.hpp"
#include "engine/rules/chase.hpp"
#include "engine/rules/cover.hpp"
#include "engine/rules/zone.hpp"
#include "games/football/ghosts.hpp"
#include "games/football/state.hpp"
#include "games/football/written.hpp"

namespace understudy::football {
namespace {

class RushRule final : public CopyableRule<RushRule> {
 public:
  explicit RushRule(double speed) : speed_(speed) {}

  std::string_view name() const override { return "pursue"; }
  void steer(const Turn& turn, Intent& intent) override {
    intent = pursuit(turn.world.players[turn.self], {turn.world.ball.position}, speed_);
  }

 private:
  double speed_;
};

/// Leaves his man for the ball, as a referee's game would have him do.
class BreakingRule final : public CopyableRule<BreakingRule> {
 public:
  BreakingRule(CoverRule cover, double reaction) : cover_(std::move(cover)), reaction_(reaction) {}

  std::string_view name() const override { return cover_.name(); }
  void steer(const Turn& turn, Intent& intent) override {
    cover_.steer(turn, intent);
    intent = chase(turn.world, turn.self, reaction_).value_or(intent);
  }

 private:
  CoverRule cover_;
  double reaction_;
};

/// In yards from the ball's spot.
Vec2 alignment(const World& world, const Player& player) {
  return (player.position - world.ball.lineup) / yard;
}

bool on_the_line(const World& world, const Player& player) {
  const Vec2 at = alignment(world, player);
  return player.role == "DL" || (player.role == "LB" && at.x < 2.5 && std::abs(at.y) < 8);
}

Cloned<Rule> rush(const Baseline& given) {
  return std::make_unique<RushRule>(std::max(given["rush"], 0.1) * yard);
}

Cloned<Rule> cover_nearest(const Baseline& given, const World& world, PlayerId player) {
  const Player& self = world.players[player];
  const auto nearest = std::ranges::min_element(world.players, {}, [&](const Player& other) {
    const bool receiver = other.role == "WR" || other.role == "TE" || other.role == "RB";
    return std::tuple(other.team == self.team, !receiver, glm::distance(other.position, self.position));
  });
  return std::make_unique<CoverRule>(nearest->name, given["distance"] * yard, given["speed"] * yard,
                                     given["closing"] * yard);
}

/// His receiver when the defence shares them out by where they line up, or null.
const Player* own_man(const World& world, const Player& self, double depth_counts) {
  std::vector<const Player*> defenders;
  std::vector<const Player*> receivers;
  for (const Player& other : world.players) {
    if (&other == &self || (other.team == self.team && !on_the_line(world, other)))
      defenders.push_back(&other);
    if (other.team != self.team && is_eligible(other.role)) receivers.push_back(&other);
  }
  const auto pairs =
      best_pairing(defenders.size(), receivers.size(), [&](std::size_t defender, std::size_t man) {
        return glm::length((defenders[defender]->position - receivers[man]->position) *
                           Vec2(depth_counts, 1));
      });
  const std::optional<std::size_t> his = pairs[std::ranges::find(defenders, &self) - defenders.begin()];
  return his ? receivers[*his] : nullptr;
}

Cloned<Rule> cover_own_man(const Baseline& given, const World& world, PlayerId player) {
  const Player& self = world.players[player];
  if (on_the_line(world, self)) return rush(given);
  if (const Player* man = own_man(world, self, given["depth_counts"])) {
    const double cushion = given["cushion_kept"] * std::abs(self.position.x - man->position.x);
    return std::make_unique<BreakingRule>(
        CoverRule(man->name, given["distance"] * yard + cushion, given["speed"] * yard,
                  given["closing"] * yard, given["lag"]),
        given["reaction"]);
  }
  const ZoneRule::Settings only_drops{
      .radius = 0.01, .speed = given["free_speed"] * yard, .reaction = given["reaction"]};
  return std::make_unique<ZoneRule>(std::vector{Vec2(given["free_drop"] * yard, 0)}, only_drops);
}

Cloned<Rule> take_zone(const Baseline& given, const World& world, PlayerId player) {
  constexpr double safety_depth = 8.5;
  const Player& self = world.players[player];
  if (on_the_line(world, self)) return rush(given);
  const Vec2 at = alignment(world, self);
  const bool widest = std::ranges::none_of(world.players, [&](const Player& other) {
    return other.team == self.team && (other.position.y - self.position.y) * at.y > 0;
  });
  const std::string zone = widest ? "outside" : at.x > safety_depth ? "deep" : "under";
  const Vec2 drop{given[zone + "_drop"], at.y * (given[zone + "_width"] - 1)};
  return std::make_unique<ZoneRule>(
      std::vector{drop * yard}, ZoneRule::Settings{.radius = std::max(given[zone + "_radius"], 0.01) * yard,
                                                   .cushion = given["cushion"] * yard,
                                                   .speed = given[zone + "_speed"] * yard,
                                                   .reaction = given["reaction"]});
}

}  // namespace

Baseline cover_baseline(bool together) {
  if (!together)
    return {"cover", {{"distance", 0.25, 2}, {"speed", 1.75, 2}, {"closing", 0.75, 2}}, cover_nearest};
  return {"cover",
          {{"distance", 2, 2},
           {"speed", 4.5, 2},
           {"closing", 0.5, 2},
           {"cushion_kept", 0, 0.4},
           {"depth_counts", 0.4, 0.4},
           {"free_drop", 7.5, 4},
           {"free_speed", 1.25, 2},
           {"lag", 0.3, 0.2},
           {"reaction", 0.8, 0.4},
           {"rush", 2, 2}},
          cover_own_man};
}

Baseline zone_baseline(bool together) {
  const auto setting = [&](const char* name, double alone, double with_others, double stride) {
    return Baseline::Setting{name, together ? with_others : alone, stride};
  };
  return {"zone",
          {setting("deep_drop", 8.5, 13, 4), setting("deep_width", 1.2, 0.9, 0.4),
           setting("deep_radius", 18, 30, 4), setting("deep_speed", 1, 1.25, 2),
           setting("outside_drop", 8, 12, 4), setting("outside_width", 1.15, 1.2, 0.4),
           setting("outside_radius", 16.5, 19.5, 4), setting("outside_speed", 1, 1.5, 2),
           setting("under_drop", -4.5, -2.5, 4), setting("under_width", 1.2, 1.35, 0.4),
           setting("under_radius", 17, 20.5, 4), setting("under_speed", 1.75, 1.25, 2),
           setting("cushion", -0.5, -2.5, 2), setting("reaction", 0.6, 3.2, 0.4), setting("rush", 2, 2, 2)},
          take_zone};
}

}  // namespace understudy::football
