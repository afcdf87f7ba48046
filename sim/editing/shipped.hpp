#pragma once

#include <string_view>
#include <vector>

namespace understudy {

inline constexpr std::string_view team_play_folder = "team-plays";

struct ShippedFile {
  std::string_view folder;
  std::string_view name;
  std::string_view text;
};

/// The plays and formations in examples/, which the build makes part of the program.
std::vector<ShippedFile> shipped_files();

}  // namespace understudy
