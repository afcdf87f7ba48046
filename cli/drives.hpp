#pragma once

#include <filesystem>

#include "cli/output.hpp"
#include "cli/sides.hpp"

namespace understudy::cli {

/// `match --game football`. With a clip's name, also saves the first down.
void run_drives(const Fixture& fixture, const Output& clip);

}  // namespace understudy::cli
