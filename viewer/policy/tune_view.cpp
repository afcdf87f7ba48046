#include "viewer/policy/tune_view.hpp"

#include <implot.h>

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "learner/fit.hpp"
#include "neural/tune.hpp"
#include "playbook/editing/glossary.hpp"
#include "studies/sparring.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

constexpr float side_width = 19;

/// Rounds are noisy, so a line through their running mean shows the trend.
void plot(const char* title, const std::vector<TuningRound>& rounds, float TuningRound::* figure,
          double scale, const char* format, float width) {
  std::vector<double> minutes;
  std::vector<double> values;
  std::vector<double> trend;
  const double memory = std::max(1.0, static_cast<double>(rounds.size()) / 10);
  for (const TuningRound& round : rounds) {
    minutes.push_back(round.seconds / 60);
    values.push_back(scale * round.*figure);
    const double before = trend.empty() ? 0 : trend.back();
    trend.push_back(before + (values.back() - before) / std::min(memory, static_cast<double>(values.size())));
  }
  if (!ImPlot::BeginPlot(title, {width, -1}, ImPlotFlags_NoLegend | ImPlotFlags_NoInputs)) return;
  ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_AutoFit, ImPlotAxisFlags_AutoFit);
  ImPlot::SetupAxisFormat(ImAxis_X1, "%g min");
  ImPlot::SetupAxisFormat(ImAxis_Y1, format);
  const auto count = static_cast<int>(rounds.size());
  ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, em(0.1F), unpacked(muted_colour), 0);
  ImPlot::PlotScatter("rounds", minutes.data(), values.data(), count);
  ImPlot::SetNextLineStyle(unpacked(screen_palette.highlight), em(0.13F));
  ImPlot::PlotLine("trend", minutes.data(), trend.data(), count);
  ImPlot::EndPlot();
}

void draw_curves(const std::vector<TuningRound>& rounds) {
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  ImPlot::PushStyleVar(ImPlotStyleVar_FitPadding, ImVec2(0.04F, 0.15F));
  plot("Reward in an episode", rounds, &TuningRound::reward, 1, "%g", half);
  ImGui::SameLine();
  plot("Choices that are not the clone's", rounds, &TuningRound::departure, 100, "%g%%", half);
  ImPlot::PopStyleVar();
}

}  // namespace

std::optional<Policy> TuneView::update() {
  std::optional<Policy> tuned = tuning_.take();
  if (tuned) rounds_.reset();
  return tuned;
}

std::vector<TuningRound> TuneView::rounds_of(const Policy& policy) const {
  if (!rounds_) return policy.tuning() ? policy.tuning()->rounds : std::vector<TuningRound>{};
  const std::scoped_lock lock(rounds_->mutex);
  return rounds_->all;
}

void TuneView::draw(const Notebook& notebook, PlayView* play) {
  const Policy& policy = notebook.fitted();
  if (policy.is_shipped()) {
    empty_state("A shipped policy cannot be tuned", "Tune the original, and ship that again.");
    return;
  }
  if (policy.blank()) {
    empty_state("Nothing taught yet",
                "Teach it first. Tuning then makes it stronger or weaker, in the same style.");
    return;
  }
  ImGui::BeginChild("curves", {-em(side_width), 0});
  if (play != nullptr) {
    field_.show(play->picture(), {0, ImGui::GetContentRegionAvail().y * 0.55F});
    if (const std::string score = play->score(); !score.empty()) field_.banner(score, screen_palette.ink);
  }
  if (const std::vector<TuningRound> rounds = rounds_of(policy); !rounds.empty()) {
    draw_curves(rounds);
  } else {
    empty_state("No curves", running() ? "The first round is being played."
                                       : "Curves show here when it is tuned by playing.");
  }
  ImGui::EndChild();
  ImGui::SameLine();
  panel("tuning", {}, [&] {
    if (policy.tuning()) {
      heading("Tuned for");
      for (const auto& [goal, weight] : policy.tuning()->goals) fact(worded(goal), formatted("{:g}", weight));
    }
    if (play == nullptr)
      return muted(
          "This policy is from an outside game. Tune it, and set its difficulty, from that game's code.");
    draw_dial(policy, *play);
    draw_goals(notebook, play->practice().game());
  });
}

void TuneView::draw_dial(const Policy& policy, PlayView& play) {
  heading("Difficulty");
  if (!policy.tuning()) return muted("Tuning gives it a dial, from weaker than its teacher to stronger.");
  Practice& practice = play.practice();
  if (adaptive_) difficulty_ = practice.difficulty();
  ImGui::BeginDisabled(adaptive_);
  ImGui::SetNextItemWidth(-FLT_MIN);
  bool changed =
      ImGui::SliderFloat("##difficulty", &difficulty_, -1, 1, "%+.1f", ImGuiSliderFlags_AlwaysClamp);
  tooltip("At 0 it is exactly the clone");
  ImGui::EndDisabled();
  fact("Weaker", "Stronger");
  if (!play.score().empty()) changed |= ImGui::Checkbox("Keep the match close", &adaptive_);
  practice.set_difficulty(adaptive_ ? std::nullopt : std::optional(difficulty_));
  if (changed) play.watch();
}

void TuneView::draw_goals(const Notebook& notebook, const Game& game) {
  const Policy& policy = notebook.fitted();
  heading(policy.tuning() ? "Tune again" : "Goals");
  if (opponents_.empty()) {
    opponents_ = scripted_pool(game, policy);
    opponent_ = std::ranges::find(opponents_, usual_pool(game, policy).front()) - opponents_.begin();
    for (const std::string& reward : sparring(game, policy, {opponents_[opponent_]})()->rewards())
      goals_.emplace_back(reward, goals_.empty() ? 1 : 0);
  }
  ImGui::BeginDisabled(running());
  ImGui::PushItemWidth(-FLT_MIN);
  for (auto& [reward, weight] : goals_)
    ImGui::SliderFloat(("##" + reward).c_str(), &weight, 0, 2, (worded(reward) + ": %.1f").c_str(),
                       ImGuiSliderFlags_AlwaysClamp);
  ImGui::SliderInt("##minutes", &minutes_, 1, 30, "For %d min", ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopItemWidth();
  caption("Against");
  pick("##opponent", opponent_, opponents_);
  ImGui::EndDisabled();
  if (running()) {
    progress_bar("Tuning", tuning_.progress());
    if (button("Stop", "The same settings go on from here, even another day", ImGuiKey_T, -FLT_MIN))
      tuning_.abandon();
    return;
  }
  ImGui::BeginDisabled(notebook.stale());
  if (main_button("Tune",
                  "It practises by itself. The result opens as a new policy, and this one is not changed",
                  ImGuiKey_T, -FLT_MIN))
    start(policy, game);
  ImGui::EndDisabled();
}

void TuneView::start(const Policy& policy, const Game& game) {
  TuneOptions options{.minutes = static_cast<double>(minutes_), .setting = opponents_[opponent_]};
  for (const auto& [reward, weight] : goals_) {
    if (weight != 0) options.goals[reward] = weight;
  }
  if (options.goals.empty()) throw Refusal("Give at least one goal a weight above 0.");
  Writer run;
  run(policy.fit()->fingerprint, options.goals, options.setting);
  options.checkpoint =
      state_folder() / "unfinished tuning" / formatted("{:08x}.checkpoint", crc32(run.bytes));
  fs::create_directories(options.checkpoint.parent_path());
  rounds_ = std::make_shared<Rounds>();
  tuning_.start([policy, &game, options, shown = rounds_](const Progress& progress) mutable {
    options.report = [&](std::span<const TuningRound> rounds, double done) {
      progress(done);
      const std::scoped_lock lock(shown->mutex);
      shown->all.assign(rounds.begin(), rounds.end());
    };
    Policy tuned = must(tune(policy, sparring(game, policy, {options.setting}), options));
    fs::remove(options.checkpoint);
    return tuned;
  });
}

}  // namespace understudy::viewer
