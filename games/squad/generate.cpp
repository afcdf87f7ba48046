#include <cmath>

#include "core/random.hpp"
#include "games/squad/map.hpp"
#include "games/squad/walks.hpp"

namespace understudy::squad {
namespace {

void paint(Map& map, Cell low, Cell size, Ground ground) {
  for (int y = low.y; y < low.y + size.y; ++y) {
    for (int x = low.x; x < low.x + size.x; ++x) {
      if (map.holds({x, y})) map.cells[map.index_of({x, y})] = ground;
    }
  }
}

Map draft(Random& random) {
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random.below(most - least + 1));
  };
  const auto anywhere = [&] { return Cell{between(0, usual_size.x - 1), between(0, usual_size.y - 1)}; };
  Map map{usual_size, std::vector<Ground>(std::size_t{usual_size.x} * usual_size.y)};
  for (int pieces = between(55, 80); pieces > 0; --pieces) {
    const int length = between(1, 3);
    const Cell corner = anywhere();
    paint(map, corner, random.chance(0.6) ? Cell(1, length) : Cell(length, 1), Ground::cover);
  }
  for (int buildings = between(5, 11); buildings > 0; --buildings) {
    const Cell corner = anywhere();
    paint(map, corner, {between(2, 5), between(2, 5)}, Ground::wall);
  }

  const Cell leader{5, between(6, usual_size.y - 7)};
  paint(map, leader - Cell(5, 4), {8, 9}, Ground::open);
  map.squad = {leader};
  for (int seat = 0; seat < 7; ++seat)
    map.squad.push_back(leader + (seat / 2 + 1) * Cell(-1, seat % 2 == 0 ? 1 : -1));

  map.objective = {usual_size.x - 3, between(6, usual_size.y - 7)};
  const Cell post = map.objective - Cell(3, 0);
  paint(map, post - Cell(3, 4), {8, 9}, Ground::open);
  for (int count = between(1, 3), place = 1 - count; place < count; place += 2) {
    map.threats.push_back(post + Cell(0, place));
    paint(map, map.threats.back() - Cell(1, 1), {1, 3}, Ground::cover);
    for (const int side : {-1, 1}) paint(map, map.threats.back() + Cell(0, side), {1, 1}, Ground::cover);
  }
  return map;
}

}  // namespace

Map generate_map(std::uint64_t seed) {
  for (Random random(seed, 0);;) {
    Map map = draft(random);
    if (std::isfinite(Walks(map, map.objective).from(map.squad.front()))) return map;
  }
}

}  // namespace understudy::squad
