#include "viewer/playbook/results_panel.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "viewer/playbook/field_view.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t runs = 200;

void draw_this_run(Workbench& bench) {
  const Rehearsal shown = bench.shown();
  if (shown.outcome()) heading(outcome_text(shown.play(), *shown.outcome()));
  if (shown.events().empty()) muted("Nothing happens to the ball.");
  for (const Event& event : shown.events()) {
    const std::string who = event.player ? ", " + shown.play().players[*event.player].name : "";
    if (list_item(&event, formatted("{:.1f} s   {}{}", event.time, worded(event.name), who))) {
      bench.timeline.time = event.time;
      bench.timeline.playing = false;
    }
  }
}

void draw_qualities(const Rehearsal& rehearsal) {
  bool any = false;
  for (PlayerId player = 0; player < rehearsal.play().players.size(); ++player) {
    if (!rehearsal.quality_of(player)) continue;
    if (!std::exchange(any, true)) ImGui::SeparatorText("Trust in learned players");
    draw_trust(rehearsal, player, rehearsal.play().players[player].name);
  }
}

}  // namespace

void draw_trust(const Rehearsal& rehearsal, PlayerId player, const std::string& label) {
  if (const std::optional<double> miss = rehearsal.miss_of(player)) {
    fact(label, formatted("expected miss {:.1f} {}", *miss, roster_of(rehearsal.play()).unit));
    tooltip("How far from him a real player would be expected to be, on average over the play");
  } else if (const std::optional<double> quality = rehearsal.quality_of(player)) {
    meter(label, *quality, quality_colour(*quality));
    tooltip(
        "His quality: the chance that those whom he learned from would have done the same, on average over "
        "the play");
  }
}

void ResultsPanel::watch(const Workbench& bench, std::size_t run) {
  watched_ = run;
  replaying_.start([rehearsal = bench.rehearsal(), run](const Progress&) {
    return Rehearsal(rehearsal.play(), rehearsal.files(), run);
  });
}

void ResultsPanel::draw_gains() const {
  const double low = std::floor(spread_->gain_at(0));
  const double step = std::ceil((spread_->gain_at(1) - low + 1) / 24);
  std::vector<double> counts(static_cast<std::size_t>((spread_->gain_at(1) - low) / step) + 1);
  for (const Outcome& outcome : spread_->outcomes)
    ++counts[static_cast<std::size_t>((outcome.gained - low) / step)];
  Axis gains{std::min(low, 0.0), std::max(spread_->gain_at(1) + step, 10.0)};
  gains.round(5);
  show_chart({0, em(5.5F)}, gains, {0, std::ranges::max(counts)}, [&](Chart& chart) {
    for (double from = low; const double count : counts) {
      if (count > 0) chart.bar({{from, 0}, {from + 0.8 * step, count}}, screen_palette.teams[1]);
      from += step;
    }
  });
}

void ResultsPanel::draw_spread(Workbench& bench) {
  ImGui::SeparatorText(formatted("Over {} runs", runs).c_str());
  tooltip("Places, speeds and luck differ a little from run to run");
  if (running_.running()) progress_bar("Running", running_.progress());
  if (!spread_) return;
  const std::vector<Outcome>& outcomes = spread_->outcomes;
  const std::string& unit = roster_of(bench.play()).unit;
  fact("Mean gain", formatted("{:+.1f} ± {:.1f} {}", spread_->mean_gain(),
                              spread_->interval()[1] - spread_->mean_gain(), unit));
  tooltip("With its 95% interval");
  draw_gains();
  tooltip("How many runs gained each number of " + unit);
  for (const auto& [result, count] : spread_->results()) {
    const double share = static_cast<double>(count) / runs;
    meter(worded(result), share);
    tooltip("Click to watch the next run that ended so");
    if (!ImGui::IsItemClicked()) continue;
    std::size_t next = (watched_ + 1) % runs;
    while (outcomes[next].result != result) next = (next + 1) % runs;
    watch(bench, next);
  }
  caption("Watch the");
  for (const auto& [name, share] : {std::pair{"worst", 0.0}, {"median", 0.5}, {"best", 1.0}}) {
    if (!chip(name, false, formatted("{:+.1f} {}", spread_->gain_at(share), unit))) continue;
    watch(bench, std::ranges::find(outcomes, spread_->gain_at(share), &Outcome::gained) - outcomes.begin());
  }
  ImGui::NewLine();
}

void ResultsPanel::draw(Workbench& bench) {
  const Play& play = bench.play();
  const bool runs_at_all = bench.rehearsal().problem().empty();
  const bool refereed =
      runs_at_all && play.referee && play.ball.track.empty() && bench.rehearsal().game().info.has_outcomes;
  if (revision_ != bench.edits.editor().revision()) {
    spread_.reset();
    running_.abandon();
    replaying_.abandon();
    // A drag would start it again on every frame.
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) revision_ = bench.edits.editor().revision();
    if (refereed && revision_ == bench.edits.editor().revision()) {
      running_.start([play](const Progress& progress) { return spread_of(play, runs, 1, {}, progress); });
    }
  }
  running_.take_into(spread_);
  if (std::optional<Rehearsal> run = replaying_.take()) {
    bench.take_up(nullptr);
    bench.preview = std::move(run);
    bench.previewing = formatted("Run {} of {}. Escape goes back to the play as drawn.", watched_ + 1, runs);
    bench.timeline.play_from(0);
  }
  if (!runs_at_all) {
    return empty_state("Nothing to run yet",
                       play.players.empty() ? "Put some players on the field." : bench.rehearsal().problem());
  }
  if (const std::string foul = foul_in(play); !foul.empty()) text(foul, warning_colour);
  draw_this_run(bench);
  if (refereed) draw_spread(bench);
  if (refereed && game_of(play).info.scouting != nullptr) side_by_side_.draw(bench);
  if (!play.referee && bench.rehearsal().game().info.has_outcomes)
    muted("For an outcome, switch the referee on under Play.");
  draw_qualities(bench.shown());
}

}  // namespace understudy::viewer
