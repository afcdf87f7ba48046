#include "viewer/widgets/theme.hpp"

namespace understudy::viewer {
namespace {

void set_colours(ImGuiStyle& style) {
  const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = unpacked(colour);
  };
  ImGui::StyleColorsDark(&style);
  set(screen_palette.ink, {ImGuiCol_Text});
  set(muted_colour, {ImGuiCol_TextDisabled});
  set(screen_palette.background, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab});
  set({}, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg});
  set(Colour::of(0x242932),
      {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  set(Colour::of(0x303743), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TabSelected, ImGuiCol_Border,
                             ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(Colour::of(0x3d4655), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                             ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
  set(Colour::of(0x27456b), {ImGuiCol_Header});
  set(accent_colour,
      {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_PlotHistogram, ImGuiCol_SliderGrab});
  set(screen_palette.teams[1], {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_TabSelectedOverline,
                                ImGuiCol_TextLink, ImGuiCol_NavCursor});
  set(Colour::of(0xffffff).faded(0.025), {ImGuiCol_TableRowBgAlt});
  set(Colour::of(0).faded(0.55), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void apply_theme(float scale, bool for_touch) {
  ImGuiStyle style;
  set_colours(style);
  style.FontSizeBase = 18;
  style.WindowPadding = {12, 10};
  style.FramePadding = {9, 4};
  style.ItemSpacing = {8, 6};
  style.ItemInnerSpacing = {6, 4};
  style.CellPadding = {6, 3};
  style.ScrollbarSize = 11;
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.SeparatorTextBorderSize = 1;
  style.SeparatorTextPadding = {0, 4};
  style.TabBarOverlineSize = 2;
  style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
  style.WindowRounding = style.ChildRounding = style.PopupRounding = 6;
  style.DisabledAlpha = 0.45F;
  if (for_touch) {
    style.FontSizeBase = 17;
    style.FramePadding.y = 10;
    style.ItemSpacing.y = 8;
    style.TouchExtraPadding = {3, 4};
    style.GrabMinSize = 24;
  }
  style.ScaleAllSizes(scale);
  style.FontScaleDpi = scale;
  ImGui::GetStyle() = style;
}

}  // namespace understudy::viewer
