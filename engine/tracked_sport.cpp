#include "engine/tracked_sport.hpp"

#include "common/refusal.hpp"

namespace understudy {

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
