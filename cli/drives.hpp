#pragma once

#include <filesystem>

#include "cli/sides.hpp"

namespace understudy::cli {

/// `match --game football`. With a clip's name, also saves the first down.
void run_drives(const Fixture& fixture, const std::filesystem::path& clip);

}  // namespace understudy::cli
