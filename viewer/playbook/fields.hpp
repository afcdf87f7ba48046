#pragma once

#include "engine/scene.hpp"
#include "viewer/widgets/widgets.hpp"

// Controls that the coach's pages share.
namespace understudy::viewer {

/// The left half of a row. The next control fills the rest.
void row_label(std::string_view label, std::string_view tip = {});
/// It spans `range`, from x to y. A value that is typed in may go as far as `limits`.
bool slider(const char* id, double& value, Vec2 range, Vec2 limits, const std::string& unit);
/// One of a run of switches, which wraps at the panel's edge. End the run with ImGui::NewLine.
bool chip(const std::string& label, bool on, std::string_view tip, ImGuiKeyChord shortcut = 0);
/// A picture of 4 by 3 with a line of words under it, as one button.
bool thumbnail(const Scene& picture, std::string_view name, float width, bool selected = false);
/// The width of each of `count` controls that share what is left of a row.
float share_of_row(int count);

}  // namespace understudy::viewer
