#pragma once

#include <filesystem>

#include "core/cloned.hpp"
#include "core/driver.hpp"

namespace understudy {

/// Starts a program that speaks the protocol of `act`, with no shell, in `folder`. The driver's clones are
/// its agents, and must all be used from one thread. The program is ended with the last of them.
///
/// Deciding refuses if the program ends, answers wrongly, or is silent for a minute. Its first answer may
/// take an hour, in which it can learn.
Cloned<Driver> program_driver(const std::vector<std::string>& command, const std::filesystem::path& folder,
                              const Schema& schema);

/// A command that serves a Python function in that way. `function` is MODULE:NAME. It is called with a
/// recording's path and a seed, and returns a function from a situation to an action, or to an action and its
/// quality. If that has a method `new_agent(seed)`, each agent gets his own function from it for each
/// episode.
std::vector<std::string> python_command(const std::string& function, const std::string& recording,
                                        const std::string& seed);

}  // namespace understudy
