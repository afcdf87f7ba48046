#include "playbook/editing/options.hpp"

#include "engine/engine.hpp"
#include "engine/play/written.hpp"

namespace understudy {

Polyline path_under(const Play& play, LoadedFiles files, const Wish& wish) {
  const Game& game = game_of(play);
  World world = stage(play, 1, {}, &files);
  Polyline path{world.players[wish.player].position};
  while (path.size() <= wish.tick) {
    step(game, world);
    path.push_back(world.players[wish.player].position);
  }
  return path;
}

Option option_of(std::string kind, std::string text, Play play, const LoadedFiles& files, const Wish& wish) {
  Polyline path = path_under(play, files, wish);
  const double miss = glm::distance(path.back(), wish.spot);
  return {std::move(kind), std::move(text), std::move(play), std::move(path), miss, files};
}

std::size_t latest_start(const Rehearsal& rehearsal, const Wish& wish) {
  constexpr double shortest = 0.3;
  const double gap = glm::distance(rehearsal.pose(wish.player, wish.tick).position, wish.spot);
  // Easing over a gap in t seconds takes an acceleration of up to 6 gap / t².
  const double seconds = std::sqrt(6 * gap / rehearsal.world_at(0).players[wish.player].acceleration);
  return rehearsal.tick_at(rehearsal.time_of(wish.tick) - std::max(seconds, shortest));
}

Polyline eased_path(const Rehearsal& rehearsal, const Wish& wish, std::size_t from) {
  Polyline path = rehearsal.path(wish.player, 0, wish.tick);
  const Vec2 gap = wish.spot - path.back();
  for (std::size_t tick = from + 1; tick <= wish.tick; ++tick) {
    path[tick] += gap * glm::smoothstep<double>(from, wish.tick, tick);
  }
  return path;
}

}  // namespace understudy
