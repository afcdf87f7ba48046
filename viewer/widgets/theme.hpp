#pragma once

#include <array>

#include <imgui.h>

#include "engine/palette.hpp"

namespace understudy::viewer {

inline constexpr Colour panel_colour = Colour::of(0x1d2128);
inline constexpr Colour accent_colour = Colour::of(0x2b6cb0);
inline constexpr Colour muted_colour = Colour::of(0x9aa4b2);
inline constexpr Colour ghost_colour = Colour::of(0xcc79a7);
inline constexpr Colour warning_colour = Colour::of(0xe69f00);

inline constexpr std::size_t line_colours = 6;
/// For the lines of one plot, in turn.
inline Colour line_colour(std::size_t index) {
  constexpr std::array<Colour, line_colours> hues{screen_palette.teams[1],  warning_colour,
                                                  Colour::of(0x009e73),     ghost_colour,
                                                  screen_palette.highlight, Colour::of(0xd55e00)};
  return hues[index % line_colours];
}

/// Sets the colours and sizes. `scale` is 1 on a screen of 96 dots an inch.
void apply_theme(float scale, bool for_touch);
inline bool for_touch() {
  return ImGui::GetStyle().TouchExtraPadding.x > 0;
}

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
