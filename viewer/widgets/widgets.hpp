#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/geometry.hpp"
#include "viewer/widgets/theme.hpp"

// Small parts that every page uses. Users' text goes through these: ImGui's own calls read "%" as a format
// and hide what follows "##".
namespace understudy::viewer {

/// It wraps at the panel's edge.
void text(std::string_view words, Colour colour = screen_palette.ink);
void muted(std::string_view words);
void heading(std::string_view words, float size = 1.15F);
/// Muted words, level with the control that follows on the same line. That may be set at a `column`, in ems.
void caption(std::string_view words, float column = 0);
/// The left half of a row. The next control fills the rest.
void row_label(std::string_view label, std::string_view tip = {});
/// A row of `name` on the left and `value` on the right.
void fact(std::string_view name, std::string_view value);
/// A label for ImGui that shows all of the user's words.
std::string literal(std::string_view words);
std::string percent(double share);
/// "1:05.2".
std::string clock_text(double seconds);

/// For the last item, even a disabled one.
void tooltip(std::string_view words);
/// The shortcut presses it too, and is named in the tooltip.
bool button(const char* label, std::string_view tip, ImGuiKeyChord shortcut = 0, float width = 0);
/// The one thing that the user most likely wants here.
bool main_button(const char* label, std::string_view tip, ImGuiKeyChord shortcut = 0, float width = 0);
/// Greyed out, and deaf to its shortcut, unless it is enabled.
bool button_if(bool enabled, const char* label, std::string_view tip, ImGuiKeyChord shortcut = 0,
               float width = 0);
bool main_button_if(bool enabled, const char* label, std::string_view tip, ImGuiKeyChord shortcut = 0,
                    float width = 0);
/// It stands out while it is on.
bool toggle_button(const char* label, bool on, std::string_view tip, ImGuiKeyChord shortcut = 0,
                   float width = 0);
/// One of a run of those, which wraps at the panel's edge. End the run with ImGui::NewLine.
bool chip(const std::string& label, bool on, std::string_view tip, ImGuiKeyChord shortcut = 0);
/// One of a row of buttons of which one is on. The next item follows on the same line.
bool segment(const char* label, bool on, std::string_view tip, ImGuiKeyChord shortcut = 0);
/// Whether the keys were just pressed, with no dialog open and no text being typed.
bool pressed(ImGuiKeyChord shortcut);
/// ImGui's own, but on a touch screen as high as a button.
bool selectable(const char* label, bool selected = false, ImGuiSelectableFlags flags = 0, ImVec2 size = {});
bool menu_item(const char* label, const char* keys, bool enabled);
/// True when the choice changes.
bool pick(const char* id, std::size_t& chosen, const std::vector<std::string>& names, float width = -FLT_MIN);
/// True when it is clicked. `id` tells it from others with the same words.
bool list_item(const void* id, std::string_view words, bool selected = false);
bool slider(const char* id, double& value, Vec2 range, const char* format, float width = -FLT_MIN);
/// It spans `range`, from x to y. A value that is typed in may go as far as `limits`.
bool unit_slider(const char* id, double& value, Vec2 range, Vec2 limits, const std::string& unit);
/// A bar across the panel, filled to a share of 0 to 1, with its name and its percentage on it.
void meter(std::string_view name, double share, Colour colour = accent_colour, std::string_view prefix = {});
/// A dial from 0 to 100%.
void quality_gauge(double quality, float radius);
/// A share of 0 shows only that work is going on.
void progress_bar(std::string_view doing, double share, float width = -FLT_MIN);

/// A padded, scrolling box. As with ImGui's children, a size of 0 fills and a negative one leaves that much.
void panel(const char* id, ImVec2 size, const std::function<void()>& contents);
/// One that is as high as a row of buttons.
void row_panel(const char* id, const std::function<void()>& contents);
/// A bare, scrolling box that leaves `side_width` ems on its right, where the next item goes. In a space that
/// is taller than wide, it leaves room below.
void main_area(const char* id, float side_width, const std::function<void()>& contents);
/// A scrolling tab of the open tab bar.
void tab_item(const char* name, const std::function<void()>& contents, bool to_front = false);
/// Draws those of `count` equally high rows that are in view, and any one that is `wanted` too.
void visible_rows(std::size_t count, const std::function<void(std::size_t)>& draw_row,
                  std::optional<std::size_t> wanted = {});
/// Whether a toolbar needs two rows.
bool narrow();
/// Goes to the last `width` ems of a toolbar, or in a narrow window to those of a second row.
void end_of_toolbar(float width);
/// The width of each of `count` controls that share what is left of a row.
float share_of_row(int count);
/// Says in the middle of the space that is left why it is empty, and what to do.
void empty_state(std::string_view title, std::string_view advice);
/// To go under that.
bool centred_button(const char* label);

/// Call on each frame in which something moves. Otherwise an idle window is redrawn only a few times a
/// second.
void keep_animating();
bool animating();

/// Whether a panel that calls this on each frame in which it is drawn has just come into view.
class Arrival {
 public:
  bool just_now();

 private:
  int drawn_frame_ = -2;
};

}  // namespace understudy::viewer
