#include <algorithm>

#include "sim/geometry.hpp"
#include "sim/play/rule_type.hpp"
#include "sim/squad/scouting.hpp"

namespace understudy::squad {
namespace {

constexpr double shortest_bound = 3;
constexpr double longest_bound = 10;
/// He closes no further on a threat that he can see from this near.
constexpr double point_blank = 9;

/// Runs to cover that no mate has picked: the nearest, the next towards the danger, or the next away from it.
class DashRule final : public CopyableRule<DashRule> {
 public:
  /// `way` is 1 towards the danger, and -1 away.
  DashRule(std::string_view name, int way) : name_(name), way_(way) {}

  std::string_view name() const override { return name_; }

  void start(const Turn& turn) override {
    began_ = turn.world.time;
    place_ = pick(turn.world, turn.self);
    state_of(turn.world).soldiers[turn.self].claim = place_;
  }

  bool finished(const Turn& turn) const override {
    constexpr double longest_seconds = 10;
    // He slides the last of the way.
    return glm::distance(turn.world.players[turn.self].position, place_) < cell_size / 2 ||
           turn.world.time - began_ > longest_seconds;
  }

  void steer(const Turn& turn, Intent& intent) override {
    intent.destination = place_;
    intent.speed = running_speed * turn.world.manners[0].pace;
  }

 private:
  static bool claimed(const World& world, PlayerId self, Vec2 place) {
    for (PlayerId other = 0; other < world.players.size(); ++other) {
      if (other != self && !world.players[other].lost && state_of(world).soldiers[other].claim == place)
        return true;
    }
    return false;
  }

  Vec2 pick(const World& world, PlayerId self) const {
    constexpr double blind_spot_metres = 6;
    const Vec2 here = world.players[self].position;
    const Danger danger = danger_to(world, self);
    if (way_ > 0 && glm::distance(here, danger.place) < point_blank && map_of(world).sees(here, danger.place))
      return here;
    std::vector<Cover> covers = cover_near(world, self);
    std::erase_if(covers, [&](const Cover& cover) {
      return claimed(world, self, cover.place) || (way_ != 0 && way_ * cover.gain < shortest_bound) ||
             glm::distance(cover.place, danger.place) < cell_size;
    });
    if (covers.empty() && way_ > 0) return way_on(world, self);
    if (covers.empty())
      return map_of(world).standing_room(here +
                                         direction_of(danger.place - here) * (way_ * 2 * shortest_bound));
    return std::ranges::min(covers, {},
                            [&](const Cover& cover) {
                              return glm::distance(cover.place, here) -
                                     1.3 * std::min(way_ * cover.gain, longest_bound) +
                                     (cover.overlooks ? 0 : blind_spot_metres);
                            })
        .place;
  }

  std::string_view name_;
  int way_;
  Vec2 place_{};
  double began_ = 0;
};

const bool registered = register_rule({.name = "take_cover",
                                       .about = "Runs to the nearest free cover",
                                       .game = "squad",
                                       .make = [](const Parameters&) -> Cloned<Rule> {
                                         return std::make_unique<DashRule>("take_cover", 0);
                                       }}) &&
                        register_rule({.name = "bound",
                                       .about = "Runs to the next cover towards the threat",
                                       .game = "squad",
                                       .make = [](const Parameters&) -> Cloned<Rule> {
                                         return std::make_unique<DashRule>("bound", 1);
                                       }}) &&
                        register_rule({.name = "fall_back",
                                       .about = "Runs to the next cover away from the threat",
                                       .game = "squad",
                                       .make = [](const Parameters&) -> Cloned<Rule> {
                                         return std::make_unique<DashRule>("fall_back", -1);
                                       }});

}  // namespace
}  // namespace understudy::squad
