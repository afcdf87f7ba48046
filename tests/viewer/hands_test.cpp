#include "viewer/policy/hands.hpp"

#include <GLFW/glfw3.h>
#include <catch2/catch_test_macros.hpp>
#include <glm/geometric.hpp>

using namespace understudy;
using viewer::read_gamepad;

TEST_CASE("a gamepad's stick runs, but not when it only drifts") {
  GLFWgamepadstate pad{};
  pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 0.15F;
  CHECK_FALSE(read_gamepad(pad, 2).input.any());

  pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 1;
  pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = -1;
  const Vec2 up_and_right = read_gamepad(pad, 2).input.stick;
  CHECK(up_and_right.x > 0.7);
  CHECK(up_and_right.y > 0.7);
  CHECK(glm::length(up_and_right) < 1.001);
}

TEST_CASE("a gamepad's buttons work only where the game has them") {
  GLFWgamepadstate pad{};
  pad.buttons[GLFW_GAMEPAD_BUTTON_B] = GLFW_PRESS;
  CHECK(read_gamepad(pad, 2).input.button == 1);
  CHECK_FALSE(read_gamepad(pad, 1).input.any());

  pad = {};
  pad.buttons[GLFW_GAMEPAD_BUTTON_Y] = GLFW_PRESS;
  CHECK(read_gamepad(pad, 2).hand_over);
  CHECK_FALSE(read_gamepad(pad, 2).input.any());
}
