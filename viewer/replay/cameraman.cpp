#include "viewer/replay/cameraman.hpp"

#include <imgui.h>

namespace understudy::viewer {
namespace {

constexpr double orbit_metres = 16;
constexpr Vec2 usual_orbit{-2.1, 0.3};

}  // namespace

void Cameraman::choose(View view) {
  view_ = view;
  centre_ = {};
  turn_ = view == View::free ? usual_orbit : Vec2{};
  zoom_ = 1;
}

void Cameraman::follow_mouse() {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered())
    zoom_ = std::clamp(zoom_ * std::pow(1.15, io.MouseWheel), view_ == View::free ? 0.1 : 0.7, 8.0);
  const Vec2 drag = Vec2(io.MouseDelta.x, io.MouseDelta.y) / double{ImGui::GetItemRectSize().y};
  const bool turning = ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  if (!ImGui::IsItemActive() || !(turning || ImGui::IsMouseDragging(ImGuiMouseButton_Right))) return;
  if (view_ == View::broadcast || view_ == View::overhead) {
    const Vec3 back = last_.eye - last_.target;
    view_ = View::free;
    turn_ = {field_.upright ? glm::pi<double>() : -glm::half_pi<double>(),
             std::asin(back.z / glm::length(back))};
    zoom_ = orbit_metres * Camera().view_angle / (glm::length(back) * last_.view_angle);
  }
  if (view_ == View::player) {
    turn_ = {turn_.x + drag.x, std::clamp(turn_.y + drag.y, -1.0, 1.0)};
    return;
  }
  const Vec2 back(std::cos(turn_.x), std::sin(turn_.x));
  if (turning) turn_ += 3.0 * drag * Vec2(-1, 1);
  if (!turning) centre_ -= (left_of(back) * drag.x + back * drag.y) * (orbit_metres / zoom_);
  turn_.y = std::clamp(turn_.y, 0.02, 1.5);
}

Camera Cameraman::camera(const Tracking& match, double time, double aspect) {
  const auto pointing = [](double round, double up) {
    return Vec3(std::cos(up) * std::cos(round), std::cos(up) * std::sin(round), std::sin(up));
  };
  if (view_ == View::free) {
    const Vec3 target(focus_of(match, time) + centre_, 0.9);
    return last_ = {target + pointing(turn_.x, turn_.y) * (orbit_metres / zoom_), target, Camera().view_angle,
                    0.3};
  }
  last_ = view_ == View::overhead ? Camera::overhead(field_, aspect) : Camera::broadcast(match, field_, time);
  if (const std::optional<Camera> eyes =
          view_ == View::player ? Camera::eyes_of(match, player, time) : std::nullopt) {
    const Vec3 gaze = glm::normalize(eyes->target - eyes->eye);
    last_ = *eyes;
    last_.target = eyes->eye + pointing(std::atan2(gaze.y, gaze.x) + turn_.x, std::asin(gaze.z) + turn_.y);
  }
  last_.view_angle /= zoom_;
  return last_;
}

}  // namespace understudy::viewer
