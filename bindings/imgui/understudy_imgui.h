/** @file
 * A window on one agent, for a game that uses Dear ImGui. It is all in this header, so it is compiled with
 * the game's own ImGui. It needs C++17. */
#ifndef UNDERSTUDY_IMGUI_H
#define UNDERSTUDY_IMGUI_H

#include <array>
#include <cfloat>
#include <map>
#include <string>
#include <vector>

#include <imgui.h>

#include "understudy.h"

/// @cond
namespace understudy::panel {

struct Reason {
  us_reason_kind kind;
  std::string actuator, text;
  double amount;
};

/// What a window keeps from frame to frame.
struct Memory {
  std::array<float, 240> qualities{};
  int oldest = 0;
  std::vector<Reason> reasons;
  double asked_at = -1;
};

inline void bar(double share, const std::string& name) {
  ImGui::ProgressBar(static_cast<float>(share), {5 * ImGui::GetFontSize(), 0});
  ImGui::SameLine();
  ImGui::TextWrapped("%s", name.c_str());
}

inline void draw_reasons(const std::vector<Reason>& reasons) {
  if (reasons.empty()) ImGui::TextDisabled("There is no decision to explain.");
  for (const Reason& reason : reasons) {
    if (reason.kind == US_UNFAMILIAR)
      ImGui::TextWrapped("It was never taught with %s near this value.", reason.text.c_str());
    if (reason.kind == US_INFLUENCE) bar(reason.amount, reason.text);
    if (reason.kind != US_CHOICE) continue;
    ImGui::Separator();
    ImGui::TextWrapped("%s, quality %.0f%%: %s", reason.actuator.c_str(), 100 * reason.amount,
                       reason.text.c_str());
  }
}

/// The user may change the report's difficulty and learning; it returns whether he did.
template <class Explain>
bool draw(const char* title, bool* open, us_report& report, const Explain& explain) {
  static std::map<std::string, Memory> memories;
  ImGui::SetNextWindowSize({26 * ImGui::GetFontSize(), 32 * ImGui::GetFontSize()}, ImGuiCond_FirstUseEver);
  bool changed = false;
  if (ImGui::Begin(title, open)) {
    Memory& memory = memories[title];
    const int count = static_cast<int>(memory.qualities.size());
    if (report.mode == US_ACTING) {
      memory.qualities[static_cast<size_t>(memory.oldest)] = report.quality;
      memory.oldest = (memory.oldest + 1) % count;
    }
    const std::array doing{"Between episodes", "Watching the teacher", "Being corrected", "Playing"};
    ImGui::Text("%s, with %llu sample%s", doing[report.mode], static_cast<unsigned long long>(report.samples),
                report.samples == 1 ? "" : "s");
    bar(report.quality, report.wants_demonstration != 0 ? "Quality. It wants to be shown." : "Quality");
    ImGui::PlotLines("##quality", memory.qualities.data(), count, memory.oldest, nullptr, 0, 1,
                     {-FLT_MIN, 3 * ImGui::GetFontSize()});
    changed =
        ImGui::SliderFloat("Difficulty", &report.difficulty, -1, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
    bool learning = report.learning != 0;
    changed = ImGui::Checkbox("Learn from the teacher", &learning) || changed;
    report.learning = learning ? 1 : 0;
    if (ImGui::CollapsingHeader("Why")) {
      // Explaining takes far longer than deciding, and no one could read it on every frame.
      if (ImGui::GetTime() < memory.asked_at || ImGui::GetTime() > memory.asked_at + 0.5) {
        memory.asked_at = ImGui::GetTime();
        memory.reasons = explain();
      }
      draw_reasons(memory.reasons);
    }
  }
  ImGui::End();
  return changed;
}

}  // namespace understudy::panel
/// @endcond

/** Shows who drives, the quality and the reasons, with the difficulty dial. Call it once a frame, on the
 * agent's thread. Give each agent a title of its own. `open` is as for ImGui::Begin. */
inline us_status us_imgui_panel(us_agent agent, const char* title = "Understudy", bool* open = nullptr) {
  us_report report;
  if (const us_status status = us_agent_report(agent, &report); status != US_OK) return status;
  const auto explain = [&] {
    const us_reason* given = nullptr;
    size_t count = 0;
    us_explain(agent, &given, &count);
    std::vector<understudy::panel::Reason> reasons(count);
    for (size_t at = 0; at < count; ++at)
      reasons[at] = {given[at].kind, given[at].actuator, given[at].text, given[at].amount};
    return reasons;
  };
  if (!understudy::panel::draw(title, open, report, explain)) return US_OK;
  us_set_learning(agent, report.learning);
  return us_set_difficulty(agent, report.difficulty);
}

/** The same for an understudy::Agent, given its latest tick's understudy::Situation. */
template <class Agent, class Situation, class = typename Agent::Mode>
void us_imgui_panel(Agent& agent, const Situation& situation, const char* title = "Understudy",
                    bool* open = nullptr) {
  us_report report{
      static_cast<us_mode>(agent.mode()), agent.decision().quality,     agent.difficulty(), agent.learning(),
      agent.wants_demonstration(),        agent.policy().sample_count()};
  const auto explain = [&] {
    std::vector<understudy::panel::Reason> reasons;
    const auto why = agent.explain(situation);
    if (!why) return reasons;
    if (!why->unfamiliar_sensor.empty()) reasons.push_back({US_UNFAMILIAR, "", why->unfamiliar_sensor, 0});
    for (const auto& part : why->parts) {
      reasons.push_back({US_CHOICE, part.actuator, part.reason, part.quality});
      for (const auto& sensor : part.sensors)
        reasons.push_back({US_INFLUENCE, part.actuator, sensor.sensor, sensor.share});
    }
    return reasons;
  };
  if (!understudy::panel::draw(title, open, report, explain)) return;
  agent.set_learning(report.learning != 0);
  static_cast<void>(agent.set_difficulty(report.difficulty));
}

#endif
