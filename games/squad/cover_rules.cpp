#include <algorithm>
#include <cmath>

#include "engine/play/rule_type.hpp"
#include "games/squad/scouting.hpp"

namespace understudy::squad {
namespace {

constexpr double shortest_bound = 3;
constexpr double longest_bound = 10;
/// He closes no further on a threat that he can see from this near.
constexpr double point_blank = 9;

/// A few cells along the shortest walk to it.
Vec2 way_on(const World& world, PlayerId player) {
  constexpr int cells = 3;
  const Danger danger = danger_to(world, player);
  Cell cell = cell_at(world.players[player].position);
  for (int step = 0; step < cells; ++step) cell = danger.walks.step_from(cell);
  return centre_of(cell);
}

struct Cover {
  Vec2 place{};
  double gain = 0;         ///< How much shorter the walk to the danger is from there.
  bool overlooks = false;  ///< He could fire on it from there.
};

/// Whether the next cell towards the danger is in the way.
bool is_cover(const Map& map, Cell cell, Vec2 danger) {
  const Vec2 way = danger - centre_of(cell);
  return !map.open(
      cell + (std::abs(way.x) > std::abs(way.y) ? Cell(way.x > 0 ? 1 : -1, 0) : Cell(0, way.y > 0 ? 1 : -1)));
}

/// The places in his sight that shelter from the danger, the nearest first.
std::vector<Cover> cover_near(const World& world, PlayerId player) {
  constexpr int cells_away = 7;
  constexpr std::size_t most = 16;
  const Map& map = map_of(world);
  const Vec2 here = world.players[player].position;
  const Danger danger = danger_to(world, player);
  std::vector<Cover> found;
  for (int y = -cells_away; y <= cells_away; ++y) {
    for (int x = -cells_away; x <= cells_away; ++x) {
      const Cell cell = cell_at(here) + Cell(x, y);
      const Vec2 place = centre_of(cell);
      if (x * x + y * y > cells_away * cells_away || std::isinf(danger.walks.from(cell))) continue;
      if (!is_cover(map, cell, danger.place) || !map.sees(here, place)) continue;
      found.push_back(
          {place, danger.walks.from(here) - danger.walks.from(cell), map.sees(place, danger.place)});
    }
  }
  std::ranges::stable_sort(found, {}, [&](const Cover& cover) { return glm::distance(cover.place, here); });
  found.resize(std::min(found.size(), most));
  return found;
}

/// Runs to cover that no mate has picked: the nearest, the next towards the danger, or the next away from it.
class DashRule final : public CopyableRule<DashRule> {
 public:
  explicit DashRule(const Parameters& given)
      : name_(given.type()),
        way_(name_ == "bound"       ? 1
             : name_ == "fall_back" ? -1
                                    : 0) {}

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

  std::string name_;
  int way_;  ///< 1 towards the danger, and -1 away.
  Vec2 place_{};
  double began_ = 0;
};

const bool registered = register_rule({.name = "take_cover",
                                       .about = "Runs to the nearest free cover",
                                       .game = "squad",
                                       .make = make_rule<DashRule>}) &&
                        register_rule({.name = "bound",
                                       .about = "Runs to the next cover towards the threat",
                                       .game = "squad",
                                       .make = make_rule<DashRule>}) &&
                        register_rule({.name = "fall_back",
                                       .about = "Runs to the next cover away from the threat",
                                       .game = "squad",
                                       .make = make_rule<DashRule>});

}  // namespace
}  // namespace understudy::squad
