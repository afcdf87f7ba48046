#pragma once

#include <functional>

#include "engine/controls.hpp"
#include "viewer/widgets/canvas.hpp"

struct GLFWgamepadstate;

namespace understudy::viewer {

/// What the keyboard, mouse and gamepad say on one frame.
struct Hands {
  Input input;
  // The gamepad's shortcuts; the keyboard's are on the buttons.
  bool pause = false;
  bool hand_over = false;
  bool rewind = false;
};

/// The first gamepad, at rest if there is none. Each kind of Window defines this. On a touch screen it is
/// drawn over the field, with buttons of these names.
GLFWgamepadstate gamepad_for(const Canvas& field, const std::vector<std::string>& buttons);
Hands read_gamepad(const GLFWgamepadstate& pad, std::size_t buttons);
/// Up is up the screen, whichever way the field is shown.
Hands read_hands(const Canvas& field, bool with_mouse, const std::vector<std::string>& buttons);

/// "the arrow keys", or on a touch screen "the stick".
std::string steering();
/// A table of the keys, for a game with these buttons.
void list_controls(const std::vector<std::string>& buttons);

/// Turns the window's frames into a game's ticks, and loses no input between them.
class Pacer {
 public:
  /// Calls `tick` as often as this frame's time allows, at `speed` times real time.
  void advance(const Input& input, double tick_seconds, double speed,
               const std::function<void(const Input&)>& tick);

 private:
  Input pending_;  ///< From frames that were too short for a tick.
  double unplayed_seconds_ = 0;
};

}  // namespace understudy::viewer
