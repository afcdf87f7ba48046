#include "viewer/policy/hands.hpp"

#include <array>
#include <utility>

#include <GLFW/glfw3.h>

#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr double dead_zone = 0.25;

constexpr ImGuiMouseButton no_button = -1;

struct Binding {
  ImGuiKey beside_arrows;
  ImGuiKey beside_letters;
  ImGuiMouseButton mouse;
  int pad;
  const char* keys;
  const char* others;
};

constexpr std::array<Binding, 3> bindings{{
    {ImGuiKey_Z, ImGuiKey_J, ImGuiMouseButton_Right, GLFW_GAMEPAD_BUTTON_A, "Z or J",
     "Right button, aimed at the pointer. Gamepad: A"},
    {ImGuiKey_X, ImGuiKey_K, ImGuiMouseButton_Middle, GLFW_GAMEPAD_BUTTON_B, "X or K",
     "Middle button, aimed at the pointer. Gamepad: B"},
    {ImGuiKey_C, ImGuiKey_L, no_button, GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, "C or L",
     "None. Gamepad: the right bumper"},
}};

bool down(ImGuiKey one, ImGuiKey other) {
  return ImGui::IsKeyDown(one) || ImGui::IsKeyDown(other);
}

Vec2 way_of(bool left, bool right, bool up, bool down) {
  return direction_of({int{right} - int{left}, int{up} - int{down}});
}

}  // namespace

Hands read_gamepad(const GLFWgamepadstate& pad, std::size_t buttons) {
  const auto held = [&](int button) { return pad.buttons[button] == GLFW_PRESS; };
  Hands hands{{way_of(held(GLFW_GAMEPAD_BUTTON_DPAD_LEFT), held(GLFW_GAMEPAD_BUTTON_DPAD_RIGHT),
                      held(GLFW_GAMEPAD_BUTTON_DPAD_UP), held(GLFW_GAMEPAD_BUTTON_DPAD_DOWN))},
              held(GLFW_GAMEPAD_BUTTON_START),
              held(GLFW_GAMEPAD_BUTTON_Y),
              held(GLFW_GAMEPAD_BUTTON_X)};
  const Vec2 stick{pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], -pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]};
  if (glm::length(stick) > dead_zone) hands.input.stick = no_longer_than(1, stick);
  for (std::size_t button = 0; button < std::min(buttons, bindings.size()); ++button) {
    if (held(bindings[button].pad)) hands.input.button = button;
  }
  return hands;
}

Hands read_hands(const Canvas& field, bool with_mouse, const std::vector<std::string>& buttons) {
  Hands hands = read_gamepad(gamepad_for(field, buttons), buttons.size());
  hands.input.stick = field.way_in_scene(hands.input.stick);
  const ImGuiIO& io = ImGui::GetIO();
  if (io.WantTextInput || io.KeyCtrl || io.KeyAlt) return hands;

  Input& input = hands.input;
  const Vec2 keys = way_of(down(ImGuiKey_LeftArrow, ImGuiKey_A), down(ImGuiKey_RightArrow, ImGuiKey_D),
                           down(ImGuiKey_UpArrow, ImGuiKey_W), down(ImGuiKey_DownArrow, ImGuiKey_S));
  if (keys != Vec2{}) input.stick = field.way_in_scene(keys);
  if (with_mouse && field.held()) input.destination = field.pointer();
  for (std::size_t button = 0; button < std::min(buttons.size(), bindings.size()); ++button) {
    const Binding& binding = bindings[button];
    // Two fingers count as the right button, and only move the view.
    const bool by_mouse = with_mouse && io.MouseSource != ImGuiMouseSource_TouchScreen &&
                          binding.mouse != no_button && field.hovered() && ImGui::IsMouseDown(binding.mouse);
    if (!by_mouse && !down(binding.beside_arrows, binding.beside_letters)) continue;
    input.button = button;
    if (by_mouse) input.aim = field.pointer();
  }
  return hands;
}

std::string steering() {
  return for_touch() ? "the stick" : "the arrow keys";
}

void list_controls(const std::vector<std::string>& buttons) {
  if (for_touch()) return muted("Use the stick and buttons, or hold a finger where he should go.");
  fact("Run", "Arrows or W A S D");
  tooltip("Mouse: hold the left button where he should go. Gamepad: the left stick");
  for (std::size_t button = 0; button < std::min(buttons.size(), bindings.size()); ++button) {
    fact(buttons[button], bindings[button].keys);
    tooltip(std::string("Mouse: ") + bindings[button].others);
  }
}

void Pacer::advance(const Input& input, double tick_seconds, double speed,
                    const std::function<void(const Input&)>& tick) {
  // On a machine that cannot keep up, play slows down and does not leap.
  constexpr double longest_frame = 0.1;
  keep_animating();
  if (input.any()) pending_ = input;
  unplayed_seconds_ += std::min<double>(ImGui::GetIO().DeltaTime, longest_frame) * speed;
  for (; unplayed_seconds_ > 0; unplayed_seconds_ -= tick_seconds) tick(std::exchange(pending_, input));
}

}  // namespace understudy::viewer
