#include "learner/perceive/relation.hpp"

#include <array>
#include <limits>

#include "learner/perceive/crowding.hpp"

namespace understudy::learner {
namespace {

/// It is absent if no entity gives a number.
float least_over(const Crowd& crowd, const auto& measure) {
  constexpr float none_yet = std::numeric_limits<float>::infinity();
  float least = none_yet;
  for (std::size_t entity = 0; entity < crowd.size(); ++entity) least = lesser(least, measure(crowd[entity]));
  return least < none_yet ? least : absent;
}

float distance_to_ray(Vec place, Vec start, Vec way) {
  const Vec seen = (place - start).seen_along(way);
  return either(seen.x > 0, std::abs(seen.y), (place - start).length());
}

float widest_way(Vec from, const Crowd& ends, const Crowd& blockers) {
  float widest = absent;
  Places<4> some;
  for (std::size_t first = 0, count = 0; first < ends.size(); first += count) {
    count = some.fill(first, ends.size(), [&](std::size_t end) { return ends[end]; });
    const auto clearances = some.clearance(from, blockers);
    for (const float each : std::span(clearances).first(count)) widest = std::max(each, widest);
  }
  return widest;
}

}  // namespace

float Relation::in(Surroundings& around) const {
  using enum Measure;
  const ValueView situation = around.situation();
  const Vec start = from.in(situation);
  const Vec motion = heading ? heading.in(situation) : Vec{1, 0};
  const Vec end = to.in(situation) + motion * amount;
  const Vec way = end - start;
  const auto crowd = [&](std::uint32_t sensor) { return around.crowd(sensor, start); };
  switch (measure) {
    case difference:
      return way.x;
    case lookup:
      return end.x >= 0 && end.x < static_cast<float>(table.size()) ? table[static_cast<std::size_t>(end.x)]
                                                                    : absent;
    case distance:
      return way.length();
    case along:
      return way.seen_along(amount == 0 ? motion.direction() : Vec{1, 0}).x;
    case across:
      return way.seen_along(amount == 0 ? motion.direction() : Vec{1, 0}).y;
    case facing:
      return way.direction().seen_along(motion.direction()).x;
    case turn:
      return way.direction().seen_along(motion.direction()).y;
    case crossing_x:
      return way.x * motion.x < 0 ? way.y - way.x / motion.x * motion.y : absent;
    case crossing_y:
      return way.y * motion.y < 0 ? way.x - way.y / motion.y * motion.x : absent;
    case nearest:
      return nearest_to(end, crowd(list));
    case lead:
      return nearest_to(end, crowd(list)) - way.length();
    case path_lead: {
      const auto to_path = [&, path = motion.direction()](Vec place) {
        return distance_to_ray(place, end, path);
      };
      return least_over(crowd(list), to_path) - to_path(start);
    }
    case nearest_ahead:
      return least_over(crowd(list), [&](Vec other) {
        return either((other - start).dot(motion) > 0, (other - start).length(), absent);
      });
    case clearance:
      return learner::clearance(start, end, crowd(list));
    case widest:
      return widest_way(start, crowd(other_list), crowd(list));
  }
  return absent;
}

bool Relation::sound(const Schema& schema) const {
  const auto placed = [&](std::uint32_t sensor) {
    return sensor < schema.sensors().size() && place_field(schema.sensors()[sensor]) != nullptr;
  };
  const std::size_t size = schema.fixed_size();
  return from.within(size) && to.within(size) && heading.within(size) &&
         (measure < Measure::nearest || placed(list)) && (measure < Measure::widest || placed(other_list));
}

}  // namespace understudy::learner
