#include "viewer/graph/health_panel.hpp"

#include <algorithm>
#include <cmath>

#include "common/text.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t most_found = 12;

/// How many nodes have the fault, and a button for each of those with most evidence.
void list_nodes(const char* name, std::string_view meaning, const Atlas::Level& level,
                const std::function<bool(const Atlas::Node&)>& faulty, std::optional<std::size_t>& chosen) {
  std::vector<std::size_t> found;
  for (std::size_t node = 0; node < level.nodes.size(); ++node) {
    if (faulty(level.nodes[node])) found.push_back(node);
  }
  fact(name, found.empty() ? "none" : formatted("{} of {}", found.size(), level.nodes.size()));
  tooltip(meaning);
  std::ranges::stable_sort(found, std::greater(),
                           [&](std::size_t node) { return level.nodes[node].samples; });
  found.resize(std::min(found.size(), most_found));
  ImGui::PushID(name);
  for (const std::size_t node : found) {
    if (node != found.front()) ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < em(2.5F)) ImGui::NewLine();
    if (ImGui::SmallButton(std::to_string(node + 1).c_str())) chosen = node;
    tooltip("Show this node");
  }
  ImGui::PopID();
}

void plot(const Trial::Curve& curve) {
  show_chart(
      {0, em(9)}, {-6, 106, 50, "%", "Its quality"}, {-6, 106, 50, "%", "It agreed"}, [&](Chart& chart) {
        chart.line(std::array{Vec2(0), Vec2(100)}, {muted_colour.faded(0.6)});
        for (const Trial::Bin& bin : curve.bins) {
          const float share = static_cast<float>(bin.decisions) / static_cast<float>(curve.all.decisions);
          chart.dot(100.0 * Vec2(bin.quality, bin.agreement), em(0.14F + 0.3F * std::sqrt(share)),
                    quality_colour(bin.quality));
        }
      });
  tooltip("Dots on the line mean that its quality can be believed. A larger dot holds more decisions");
}

}  // namespace

std::optional<std::size_t> HealthPanel::draw(const Policy& policy, std::uint64_t revision,
                                             std::size_t actuator, const Atlas::Level& level) {
  trying_.take_into(trial_);
  if (!trying_.running() && std::exchange(tried_, revision) != revision) {
    trying_.start([policy](const Progress& progress) { return hold_trial(policy, {1, progress}); });
  }
  meter("Coverage", level.coverage);
  tooltip(
      "The chance that the teacher's next move between these nodes is one that it has seen. More teaching "
      "raises it");
  std::optional<std::size_t> chosen;
  list_nodes("Dead ends",
             "Nodes that the teaching never left, although the game had not ended. Show it what comes next",
             level, &Atlas::Node::dead_end, chosen);
  list_nodes("Contradictory",
             "Nodes where the teacher often acted otherwise in practically the same situation. Either he "
             "varies on purpose, or he uses something that no sensor gives",
             level, &Atlas::Node::contradictory, chosen);
  ImGui::SeparatorText("Calibration");
  tooltip("Learned from four fifths of the teaching, and tried on the rest");
  if (trying_.running()) progress_bar("Holding a trial", trying_.progress());
  if (trial_) draw_calibration(actuator);
  return chosen;
}

void HealthPanel::draw_calibration(std::size_t actuator) const {
  if (!*trial_) return muted("No trial yet: " + trial_->error().message + ".");
  const Trial& trial = **trial_;
  const Trial::Curve& curve = trial.actuators[actuator];
  if (curve.all.decisions == 0) return muted("The held-out teaching had no decision for this actuator.");
  plot(curve);
  fact("Expected to agree", percent(curve.all.quality));
  fact("Agreed with the teacher", percent(curve.all.agreement));
  fact("Familiar situations", percent(trial.familiar));
  tooltip("Those in which every sensor was within what it had been taught");
}

}  // namespace understudy::viewer
