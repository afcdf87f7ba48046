#pragma once

#include <filesystem>

#include "datasets/tracking_filter.hpp"
#include "engine/footage.hpp"

namespace understudy {

struct FootageChoice {
  TrackingFilter play;  ///< Must leave one play of NFL tracking.
  std::uint64_t seed = 1;
  std::filesystem::path map;
};

/// From soccer or NFL tracking, a play or a clip.
Footage load_footage(const std::filesystem::path& file, const FootageChoice& choice = {},
                     const Progress& progress = {});

}  // namespace understudy
