#include "viewer/widgets/reasons.hpp"

#include <algorithm>

#include "common/text.hpp"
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

void draw_verdict(const Explanation& why, std::size_t& actuator) {
  if (!why.unfamiliar_sensor.empty())
    text("It was never taught with " + why.unfamiliar_sensor + " near this value.", warning_colour);
  std::vector<std::string> names;
  for (const Actuator& each : why.action.schema().actuators()) {
    names.push_back(each.name + ": " + value_text(each, why.action[each.name]));
  }
  pick("##actuator", actuator, names);
  tooltip("Each actuator is decided apart");
  const Explanation::Part& part = why.parts[actuator];
  fact("Reason", part.reason);
  if (!part.alternatives.empty()) {
    fact("Zoom level", std::to_string(part.zoom_level));
    tooltip(
        "The finest level of the generalization tree that had close evidence. At 0 it fell back on all that "
        "it knows");
  }
}

void draw_evidence(const Explanation& why, std::size_t actuator) {
  const Explanation::Part& part = why.parts[actuator];
  if (!part.sensors.empty()) ImGui::SeparatorText("Sensors that mattered");
  for (const Explanation::Influence& sensor : part.sensors) meter(sensor.sensor, sensor.share);
  if (!part.alternatives.empty()) ImGui::SeparatorText("Alternatives");
  const Actuator& declared = *why.action.schema().actuator(part.actuator);
  for (const Explanation::Alternative& other : part.alternatives) {
    meter(value_text(declared, other.value) + (other.anchor.empty() ? "" : " by " + other.anchor),
          other.share, other.chosen ? accent_colour : muted_colour, other.chosen ? "chosen, " : "");
  }
}

bool draw_weak_spot(std::size_t rank, const WeakSpot& spot, std::optional<std::size_t>& selected,
                    const char* action) {
  ImGui::PushID(static_cast<int>(rank));
  ImGui::Separator();
  meter(formatted("No. {}: {:.1f}% of the time", rank + 1, 100 * spot.share), spot.quality,
        quality_colour(spot.quality), "quality ");
  text(spot.description);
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
