#include "cli/policy_report.hpp"

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "datasets/json.hpp"
#include "learner/inspect.hpp"

namespace understudy::cli {

std::string report_of(const Policy& policy, const std::filesystem::path& file, bool json) {
  const PolicySummary summary = summarise(policy);
  nlohmann::ordered_json report{
      {"policy", file.string()}, {"samples", policy.sample_count()}, {"agreement", nullptr}};
  std::string text = formatted("Wrote {} from {} samples.", file.string(), policy.sample_count());
  if (summary.agreement) {
    report["agreement"] = *summary.agreement;
    report["commonest_agreement"] = summary.commonest_agreement.value_or(0);
    report["repeating_agreement"] = summary.repeating_agreement.value_or(0);
    text += formatted(
        " It agrees with the teacher on {:.0f}% of held-out decisions.\n"
        "Always doing his commonest action would on {:.0f}%, and being told his last one on {:.0f}%.",
        100 * *summary.agreement, 100 * summary.commonest_agreement.value_or(0),
        100 * summary.repeating_agreement.value_or(0));
  }
  for (const PolicySummary::Part& part : summary.parts) {
    report["actuators"][part.actuator] = {
        {"lessons", part.lessons},     {"anchors", part.anchors},     {"zoom_levels", part.zoom_levels},
        {"nodes", part.nodes},         {"edges", part.edges},         {"reaction_delay", part.reaction_delay},
        {"tolerance", part.tolerance}, {"remembers", part.remembers}, {"follows_clips", part.follows_clips}};
    text += formatted("\n  {}: {}, {}, {}", part.actuator, counted(part.zoom_levels, "zoom level"),
                      counted(part.nodes, "node"), counted(part.edges, "edge"));
    if (part.reaction_delay > 0)
      text += formatted("; reacts {} before the teacher", counted(part.reaction_delay, "sample"));
    if (part.remembers) text += "; goes by the recent past";
    if (part.follows_clips) text += "; follows recorded clips";
    for (const std::string& anchor : part.anchors)
      text += (&anchor == part.anchors.data() ? "; aimed at " : ", ") + anchor;
  }
  report["warnings"] = summary.warnings;
  for (const std::string& warning : summary.warnings) text += "\nWarning: " + warning;
  return (json ? json_text(report, 2) : text) + '\n';
}

}  // namespace understudy::cli
