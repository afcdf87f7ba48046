#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/schema.hpp"

// Schemas as TOML. docs/schema.md gives the keys.
namespace understudy {

inline constexpr int schema_version = 1;

Schema read_schema(const std::filesystem::path& path);
/// Its `[words]` as TOML, for a recording's label. Empty if it has none.
std::string words_in(const std::filesystem::path& path);
/// `source` is what messages call the text.
Schema parse_schema(std::string_view toml, const std::string& source);
std::string schema_toml(const Schema& schema);

}  // namespace understudy
