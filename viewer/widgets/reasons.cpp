#include "viewer/widgets/reasons.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/values.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

std::size_t most_telling(const Explanation& why) {
  const auto decided =
      std::ranges::find(why.parts, false, [](const auto& part) { return part.alternatives.empty(); });
  std::size_t telling = decided == why.parts.end() ? 0 : decided - why.parts.begin();
  for (std::size_t index = 0; index < why.parts.size(); ++index) {
    if (why.action.active(why.parts[index].actuator)) telling = index;
  }
  return telling;
}

void draw_verdict(const Narrator& narrator, const Explanation& why, ValueView situation,
                  std::size_t& actuator) {
  const bool numbers = numbers_shown(narrator);
  if (!why.unfamiliar_sensor.empty())
    text(
        "It was never taught anything like this: " + narrator.label(why.unfamiliar_sensor) + " is new to it.",
        warning_colour);
  if (narrator.has_phrases()) text(narrator.setting(situation) + ":");
  std::vector<std::string> names;
  for (const Actuator& each : why.action.schema().actuators()) {
    const ValueView value = why.action[each.name];
    names.push_back(numbers ? each.name + ": " + narrator.value(each, value)
                            : narrator.deed(each, value, situation));
  }
  pick("##actuator", actuator, names);
  tooltip("Each part of what he does is decided apart");
  const Explanation::Part& part = why.parts[actuator];
  fact("Reason", part.reason);
  if (numbers && !part.alternatives.empty()) {
    fact("Zoom level", std::to_string(part.zoom_level));
    tooltip(
        "The finest level of the generalization tree that had close evidence. At 0 it fell back on all that "
        "it knows");
  }
}

void draw_evidence(const Narrator& narrator, const Explanation& why, ValueView situation,
                   std::size_t actuator) {
  const bool numbers = numbers_shown(narrator);
  const Explanation::Part& part = why.parts[actuator];
  if (!part.sensors.empty()) ImGui::SeparatorText("What mattered");
  for (const Explanation::Influence& sensor : part.sensors)
    meter(numbers && narrator.has_phrases() ? sensor.sensor : narrator.label(sensor.sensor), sensor.share);
  if (!part.alternatives.empty()) ImGui::SeparatorText("What he might do");
  const Actuator& declared = *why.action.schema().actuator(part.actuator);
  // Those that read alike are one.
  std::vector<std::pair<std::string, Explanation::Alternative>> told;
  for (const Explanation::Alternative& other : part.alternatives) {
    std::string words =
        numbers ? narrator.value(declared, other.value) + (other.anchor.empty() ? "" : " by " + other.anchor)
                : narrator.deed(declared, other.value, situation);
    auto same = std::ranges::find(told, words, &decltype(told)::value_type::first);
    if (same == told.end()) same = told.emplace(same, std::move(words), Explanation::Alternative{});
    same->second.share += other.share;
    same->second.chosen = same->second.chosen || other.chosen;
  }
  for (const auto& [words, other] : told)
    meter(words, other.share, other.chosen ? accent_colour : muted_colour, other.chosen ? "chosen, " : "");
  draw_numbers_switch(narrator);
}

bool draw_weak_spot(const Narrator& narrator, std::size_t rank, const WeakSpot& spot,
                    std::optional<std::size_t>& selected, const char* action) {
  ImGui::PushID(static_cast<int>(rank));
  if (const Scene picture = narrator.vignette(spot.example.sample); !picture.shapes.empty())
    Canvas(Canvas::Mouse::ignored)
        .show(picture, {0, std::min(em(9), ImGui::GetContentRegionAvail().x * 9 / 16)});
  const float top = ImGui::GetCursorPosY();
  text(formatted("{}. {}", rank + 1,
                 numbers_shown(narrator) ? spot.description : narrator.sentence(spot.example.sample)));
  ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(),
                                top + ImGui::GetTextLineHeight() + ImGui::GetTextLineHeightWithSpacing()));
  meter(formatted("{:.1f}% of the time", 100 * spot.share), spot.quality, quality_colour(spot.quality),
        "quality ");
  const bool shown = selected == rank;
  if (button(shown ? "Hide" : "Show", "A typical situation of this kind", 0, em(4)))
    selected = shown ? std::nullopt : std::optional(rank);
  bool acted = false;
  if (action != nullptr) {
    ImGui::SameLine();
    acted = main_button(action, "Play this situation again and again, and show it what to do");
  }
  ImGui::PopID();
  return acted;
}

void say_none_are_weak() {
  empty_state("No weak spots", "It was seldom unsure in any kind of situation that it met.");
}

}  // namespace understudy::viewer
