#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "viewer/widgets/theme.hpp"

// Small parts that every page uses. Users' text goes through these: ImGui's own calls read "%" as a format
// and hide what follows "##".
namespace understudy::viewer {

/// It wraps at the panel's edge.
void text(std::string_view words, Colour colour = screen_palette.ink);
void muted(std::string_view words);
void heading(std::string_view words, float size = 1.15F);
/// Muted words, level with the control that follows on the same line.
void caption(std::string_view words);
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
/// One of a row of buttons of which one is on. The next item follows on the same line.
bool segment(const char* label, bool on, std::string_view tip, ImGuiKeyChord shortcut = 0);
/// Whether the keys were just pressed, with no dialog open and no text being typed.
bool pressed(ImGuiKeyChord shortcut);
/// True when the choice changes.
bool pick(const char* id, std::size_t& chosen, const std::vector<std::string>& names, float width = -FLT_MIN);
/// A bar across the panel, filled to a share of 0 to 1, with words on it.
void meter(std::string_view name, double share, Colour colour, std::string_view value);
/// A dial from 0 to 100%.
void quality_gauge(double quality, float radius);
/// A share of 0 shows only that work is going on.
void progress_bar(std::string_view doing, double share, float width = -FLT_MIN);

/// A padded, scrolling box. As with ImGui's children, a size of 0 fills and a negative one leaves that much.
void panel(const char* id, ImVec2 size, const std::function<void()>& contents);
/// One that is as high as a row of buttons.
void row_panel(const char* id, const std::function<void()>& contents);
/// Says in the middle of the space that is left why it is empty, and what to do. A button may follow.
bool empty_state(std::string_view title, std::string_view advice, const char* action = nullptr);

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
