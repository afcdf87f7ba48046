#include "cli/printing.hpp"

#include <memory>

#include <indicators/progress_bar.hpp>
#include <unistd.h>

#include "common/text.hpp"
#include "engine/game.hpp"
#include "learner/inspect.hpp"

namespace understudy::cli {

Progress progress_bar(const std::string& label) {
  if (isatty(STDERR_FILENO) == 0) return {};
  namespace option = indicators::option;
  const std::shared_ptr<indicators::ProgressBar> bar(
      new indicators::ProgressBar(option::PrefixText{label + " "}, option::BarWidth{30},
                                  option::ShowPercentage{true}, option::ShowElapsedTime{true},
                                  option::MaxProgress{100}, option::Stream{std::cerr}),
      [](const indicators::ProgressBar* finished) {
        std::cerr << "\r\033[K" << std::flush;
        delete finished;
      });
  return [bar](double done) {
    // At 100 the library would keep the line.
    const auto percent = std::min<std::size_t>(static_cast<std::size_t>(done * 100), 99);
    if (percent > bar->current()) bar->set_progress(percent);
  };
}

void print_policy(bool json, const Policy& policy, const std::filesystem::path& file) {
  const PolicySummary summary = summarise(policy);
  nlohmann::ordered_json report{
      {"policy", file.string()}, {"samples", policy.sample_count()}, {"agreement", nullptr}};
  std::string text = formatted("Wrote {} from {} samples.", file.string(), policy.sample_count());
  if (summary.agreement) {
    report["agreement"] = *summary.agreement;
    report["commonest_agreement"] = summary.commonest_agreement.value_or(0);
    report["repeating_agreement"] = summary.repeating_agreement.value_or(0);
    // Agreement is the trees', which do not decide a movement.
    if (summary.parts.size() > 1 || !summary.parts[0].miss)
      text += formatted(
          " It agrees with the teacher on {:.0f}% of held-out decisions.\n"
          "His commonest action would agree on {:.0f}%, and repeating his last action on {:.0f}%.",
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
    if (part.miss) {
      const Game* game = game_with(policy.schema(), policy.labels());
      const double miss = *part.miss / (game != nullptr ? game->unit() : 1);
      report["actuators"][part.actuator]["miss"] = miss;
      text += formatted("; learned through roll-outs, with an expected miss of {:.2g}{} over 5 s", miss,
                        game == nullptr     ? ""
                        : game->unit() == 1 ? " m"
                                            : " yd");
    }
    if (part.remembers) text += "; goes by the recent past";
    if (part.follows_clips) text += "; follows recorded clips";
    for (const std::string& anchor : part.anchors)
      text += (&anchor == part.anchors.data() ? "; aimed at " : ", ") + anchor;
  }
  report["warnings"] = summary.warnings;
  for (const std::string& warning : summary.warnings) text += "\nWarning: " + warning;
  print_report(json, report, text + '\n', 2);
}

}  // namespace understudy::cli
