#pragma once

#include "cli/command.hpp"
#include "datasets/inputs.hpp"

namespace understudy::cli {

/// Inputs that are read with progress bars, and whose tracking goes through its game.
Inputs command_inputs();

/// Adds --role and --where.
void add_filter_options(Command& command, Inputs& inputs);
/// Adds the positional TRACKING..., --role and --where.
void add_tracking_options(Command& command, Inputs& inputs);
/// Adds --role, --where and the options of each format.
void add_reading_options(Command& command, Inputs& inputs);
/// Adds the positional FILE... too.
void add_input_options(Command& command, Inputs& inputs);

}  // namespace understudy::cli
