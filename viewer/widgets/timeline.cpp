#include "viewer/widgets/timeline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::array speeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};
constexpr double step_seconds = 0.1;
/// Events that happen more often than this would hide the rare ones, and are marked more faintly.
constexpr int most_notable = 12;

}  // namespace

float Timeline::height() {
  return ImGui::GetFrameHeightWithSpacing();
}

void Timeline::draw(double begin, double end, std::span<const Event> events) {
  ImGui::PushID(this);
  if (main_button(playing ? "Pause###play" : "Play###play", "Play or pause; the arrow keys step",
                  ImGuiKey_Space, em(4))) {
    playing = !playing;
    if (playing && time >= end) time = begin;
  }
  for (const auto& [key, way] : {std::pair{ImGuiKey_LeftArrow, -1}, std::pair{ImGuiKey_RightArrow, 1}}) {
    if (ImGui::GetIO().WantTextInput || !ImGui::IsKeyPressed(key)) continue;
    playing = false;
    time += way * step_seconds * (ImGui::GetIO().KeyShift ? 10 : 1);
  }
  if (playing) {
    keep_animating();
    time += std::min(ImGui::GetIO().DeltaTime, 0.1F) * speeds[speed_];
    if (time >= end && loops) time = begin;
    playing = time < end;
  }
  const std::string total = " / " + clock_text(end);
  const float after = ImGui::CalcTextSize((clock_text(end) + total).c_str()).x + em(1);
  ImGui::SameLine();
  draw_bar(begin, end, events, std::max(ImGui::GetContentRegionAvail().x - after - em(4.6F), em()));
  time = std::clamp(time, begin, std::max(begin, end));
  ImGui::SameLine();
  caption(clock_text(time) + total);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - em(4.4F));
  pick("##speed", speed_, {"0.1×", "0.25×", "0.5×", "1×", "2×", "4×", "8×"});
  tooltip("Speed");
  ImGui::PopID();
}

void Timeline::draw_bar(double begin, double end, std::span<const Event> events, float width) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const float tall = ImGui::GetFrameHeight();
  const float middle = low.y + tall / 2;
  const double length = std::max(end - begin, 1e-9);
  const auto place = [&](double at) {
    return low.x + width * static_cast<float>(std::clamp((at - begin) / length, 0.0, 1.0));
  };
  ImGui::InvisibleButton("bar", {width, tall});
  const float mouse = ImGui::GetMousePos().x;
  if (ImGui::IsItemActive()) time = begin + length * (mouse - low.x) / width;

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto bar = [&](float from, float to, float half, ImU32 colour) {
    list.AddRectFilled({from, middle - half}, {to, middle + half}, colour, em(0.15F));
  };
  bar(low.x, low.x + width, em(0.16F), ImGui::GetColorU32(ImGuiCol_FrameBg));
  bar(low.x, place(time), em(0.16F), packed(accent_colour));
  if (span)
    bar(place(span->first), place(span->second) + 1, tall / 2, packed(screen_palette.highlight.faded(0.25)));

  std::map<std::string_view, int> counts;
  for (const Event& event : events) ++counts[event.name];
  std::string near;
  for (const Event& event : events) {
    const float x = place(event.time);
    const bool notable = counts[event.name] <= most_notable;
    const float half = em(notable ? 0.5F : 0.25F);
    list.AddLine({x, middle - half}, {x, middle + half},
                 packed(notable ? warning_colour : muted_colour.faded(0.5)), notable ? em(0.1F) : 1);
    if (std::abs(x - mouse) < em(0.25F))
      near += (near.empty() ? "" : "\n") + clock_text(event.time) + "  " + event.name;
  }
  tooltip(near);
  list.AddCircleFilled({place(time), middle}, em(0.38F), packed(screen_palette.ink));
}

}  // namespace understudy::viewer
