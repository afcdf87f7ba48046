#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace understudy {

/// The weights that a TOML file gives to a game's rewards, by the rewards' own names.
std::map<std::string, float> read_goals(const std::filesystem::path& path,
                                        const std::vector<std::string>& rewards);

/// The reward that a person means, whatever his letter case, and with spaces or hyphens for underscores.
std::string reward_named(std::string_view name, const std::vector<std::string>& rewards);

}  // namespace understudy
