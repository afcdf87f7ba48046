#pragma once

#include <span>

namespace understudy {

/// IBM Plex Sans as a TrueType file. It is part of the program, so pictures and the window look the same on
/// any machine.
std::span<const unsigned char> font_file();

}  // namespace understudy
