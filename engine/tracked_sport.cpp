#include "engine/tracked_sport.hpp"

#include "common/refusal.hpp"
#include "engine/engine.hpp"
#include "engine/rules/learned.hpp"

namespace understudy {

std::vector<Ghost> ghosts_of(const Game& game, const Excerpt& excerpt, const Driver& driver, double until) {
  std::vector<Ghost> ghosts;
  for (const PlayerId player : excerpt.picked) {
    World world = excerpt.world;
    world.orders[player] = Orders::of(std::make_unique<LearnedRule>(driver.clone()));
    Ghost& ghost = ghosts.emplace_back(player, world.tick, std::vector{world.players[player]});
    while (world.tick < std::lround(until / game.tick_seconds())) {
      step(game, world);
      ghost.ticks.push_back(world.players[player]);
    }
  }
  return ghosts;
}

const Game& game_for(Sport sport) {
  for (const Game* game : games()) {
    if (game->info.tracking != nullptr && game->info.tracking->sport == sport) return *game;
  }
  throw Refusal("no game in this build takes tracking of that sport");
}

Recording samples_of(TrackingSet& set, const TrackingFilter& filter, const Progress& progress) {
  const Game& game = game_for(set.sport);
  return {game.schema(),
          {{"game", game.info.name}, {"teacher", "tracking"}},
          game.info.tracking->episodes(set, filter, progress)};
}

Footage Footage::of(Tracking real) {
  const TrackedSport& sport = *game_for(real.sport).info.tracking;
  return sport.footage(std::move(real));
}

}  // namespace understudy
