#pragma once

#include <functional>
#include <set>

#include "core/driver.hpp"
#include "datasets/tracking.hpp"
#include "engine/artist.hpp"
#include "engine/game.hpp"

namespace understudy {

inline constexpr double carrying_height = 1.05;

/// Real or simulated play of any game, ready to be seen in 3D and to be played on from any moment.
struct Footage {
  /// The match as it stood on a frame, good for this many seconds. Its players keep their order.
  using WorldAt = std::function<World(const Tracking& match, std::size_t frame, double seconds)>;

  /// Real play, through its game.
  static Footage of(Tracking real);
  /// Tracking on the field of this world.
  static Footage staged(const Game& game, const World& world, Tracking match, WorldAt world_at);
  /// Plays the world on, and follows it as a stadium's tracking would.
  static Footage of(const Game& game, const World& world, double seconds, std::string name,
                    const Progress& progress = {}, const Tracking* numbered_as = nullptr);

  /// The next `seconds`, had the driver taken these players over at `time`. Frames keep their numbers, and
  /// a few seconds of the real past lead in. Tracked players stay on their tracks; simulated ones react.
  Tracking what_if(double time, double seconds, const std::set<PlayerId>& players,
                   const Driver& driver) const;

  const Game* game = nullptr;
  std::shared_ptr<const Tracking> match;
  Scene ground;
  std::vector<Prop> props;
  WorldAt world_at;
};

}  // namespace understudy
