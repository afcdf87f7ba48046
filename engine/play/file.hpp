#pragma once

#include <filesystem>

#include "core/replacing.hpp"
#include "engine/play/practice_plan.hpp"

namespace understudy {

/// Format 3 adds team plays, format 4 a level and a defensive call, and format 5 a board; each is written
/// only for those. In format 1 a play has no referee unless it asks for one.
inline constexpr int play_format_version = 5;

/// Reads and checks a `.play.json` file. The files that its rules name are read when it is staged.
Play load_play(const std::filesystem::path& file);

/// The same from a file's text.
Play parse_play(std::string_view text);

/// What its file holds.
std::string text_of(const Play& play);

/// Checks the play, then writes the file in one step. Unless forced, it replaces only the same play, or a
/// clip that nobody has added to.
void save_play(const Play& play, const std::filesystem::path& file, Force force = {});

/// The same for a `.practice.json` file.
PracticePlan load_practice_plan(const std::filesystem::path& file);
std::string text_of(const PracticePlan& plan);

}  // namespace understudy
