#pragma once

#include <filesystem>

#include "cli/output.hpp"
#include "cli/sides.hpp"

namespace understudy::cli {

/// `match` in a game of drives. With a clip's name, also saves the first down.
void run_drives(const DriveRules& rules, const Fixture& fixture, const Output& clip);

}  // namespace understudy::cli
