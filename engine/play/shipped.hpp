#pragma once

#include <string_view>
#include <vector>

#include "engine/play/play.hpp"

namespace understudy {

inline constexpr std::string_view team_play_folder = "team-plays";

struct ShippedFile {
  std::string_view folder;
  std::string_view name;
  std::string_view text;
};

/// The plays and formations in examples/, which the build makes part of the program.
std::vector<ShippedFile> shipped_files();

/// The files in examples/team-plays, without their endings.
std::vector<std::string> shipped_team_plays();
Play shipped_team_play(const std::string& name);

}  // namespace understudy
