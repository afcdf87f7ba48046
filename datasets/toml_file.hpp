#pragma once

#include <filesystem>

#include "datasets/toml.hpp"

// What the small TOML files that people write have in common.
namespace understudy {

/// `holding` is what such a file is, as in "a team". Refuses one that is not TOML, is over 64 KiB, or is of a
/// later format version than 1.
toml::table read_toml(const std::filesystem::path& path, std::string_view holding);

[[noreturn]] void refuse_at(const toml::source_region& place, const std::string& cause);

}  // namespace understudy
