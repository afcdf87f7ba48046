#pragma once

#include <cstdint>
#include <filesystem>

#include "sim/play/play.hpp"
#include "sim/world.hpp"

namespace understudy {

/// Checks the play and makes its world at time 0. Files that its rules name are found from `folder`.
World stage(const Play& play, std::uint64_t seed = 1, const std::filesystem::path& folder = {});

}  // namespace understudy
