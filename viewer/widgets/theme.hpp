#pragma once

#include <imgui.h>

#include "engine/palette.hpp"

namespace understudy::viewer {

inline constexpr Colour panel_colour = Colour::of(0x1d2128);
inline constexpr Colour accent_colour = Colour::of(0x2b6cb0);
inline constexpr Colour muted_colour = Colour::of(0x9aa4b2);
inline constexpr Colour ghost_colour = Colour::of(0xcc79a7);
inline constexpr Colour warning_colour = Colour::of(0xe69f00);

/// Sets the colours and sizes. `scale` is 1 on a screen of 96 dots an inch.
void apply_theme(float scale);

/// A length in lines of text. Every size in the window is one of these, so that it scales.
inline float em(float count = 1) {
  return count * ImGui::GetFontSize();
}

inline ImU32 packed(Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}
inline ImVec4 unpacked(Colour colour) {
  return ImGui::ColorConvertU32ToFloat4(packed(colour));
}

}  // namespace understudy::viewer
