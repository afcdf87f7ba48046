#pragma once

#include <CLI/CLI.hpp>

namespace understudy::cli {

/// Call once from a subcommand's own file and namespace:
/// `const bool added = add_command("name", "What it does", define);`
/// `define` declares the options and sets the callback.
bool add_command(const char* name, const char* summary, void (*define)(CLI::App& command));

}  // namespace understudy::cli
