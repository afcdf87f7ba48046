#pragma once

#include <filesystem>
#include <string>

#include "games/squad/map.hpp"

namespace understudy::squad {

/// Refuses a map that cannot be played, naming the line and the column.
Map load_map(const std::filesystem::path& file);
Map parse_map(std::string_view text);
std::string text_of(const Map& map);

}  // namespace understudy::squad
