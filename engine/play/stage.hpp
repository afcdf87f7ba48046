#pragma once

#include <any>
#include <cstdint>
#include <filesystem>
#include <map>

#include "engine/game.hpp"
#include "engine/play/play.hpp"

namespace understudy {

/// What has been made of the files that rules name, such as policies.
using LoadedFiles = std::map<std::filesystem::path, std::any>;

/// The players and the ball where the play puts them, with no rules and nothing of the game's.
World placed(const Play& play);

/// Checks the play and makes its world at time 0. Files that its rules name are found from `folder`.
/// Those in `kept` are not read again, and the rest are added to it.
World stage(const Play& play, std::uint64_t seed = 1, const std::filesystem::path& folder = {},
            LoadedFiles* kept = nullptr);

/// The world of a play that lists no players.
inline World opening_of(const Game& game, const std::filesystem::path& map, std::uint64_t seed) {
  return game.info.maps != nullptr ? game.info.maps->opening(map, seed) : game.reset(seed);
}

}  // namespace understudy
