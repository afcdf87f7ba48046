#include "viewer/policy/tune_view.hpp"

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "learner/fit.hpp"
#include "learner/tuning/tuning.hpp"
#include "neural/tune.hpp"
#include "playbook/editing/glossary.hpp"
#include "studies/sparring.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

constexpr float side_width = 19;

/// Rounds are noisy, so a line through their running mean shows the trend.
void plot(const std::vector<TuningRound>& rounds, float TuningRound::* figure, double scale, Axis y,
          float width) {
  Axis x{.unit = " min"};
  std::vector<Vec2> points, trend;
  const double memory = std::max(1.0, static_cast<double>(rounds.size()) / 10);
  for (const TuningRound& round : rounds) {
    const Vec2 point = points.emplace_back(round.seconds / 60, scale * round.*figure);
    const double before = trend.empty() ? 0 : trend.back().y;
    trend.emplace_back(point.x,
                       before + (point.y - before) / std::min(memory, static_cast<double>(points.size())));
    x.include({point.x});
    y.include({point.y});
  }
  x.round(4);
  y.round(5);
  show_chart({width, 0}, x, y, [&](Chart& chart) {
    for (const Vec2 point : points) chart.dot(point, em(0.1F), muted_colour);
    chart.line(trend, {screen_palette.highlight, em(0.13F)});
  });
}

void draw_curves(const std::vector<TuningRound>& rounds) {
  plot(rounds, &TuningRound::reward, 1, {.title = "Reward in an episode"}, share_of_row(2));
  ImGui::SameLine();
  plot(rounds, &TuningRound::departure, 100, {.unit = "%", .title = "Choices that are not the clone's"}, 0);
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
  if (policy.is_shipped())
    return empty_state("A shipped policy cannot be tuned", "Tune the original, and ship that again.");
  if (policy.blank()) {
    return empty_state("Nothing taught yet",
                       "Teach it first. Tuning then makes it stronger or weaker, in the same style.");
  }
  main_area("curves", side_width, [&] {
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
  });
  panel("tuning", {}, [&] {
    if (policy.tuning()) {
      heading("Tuned for");
      for (const auto& [goal, weight] : policy.tuning()->goals) fact(worded(goal), formatted("{:g}", weight));
    }
    if (play == nullptr)
      return muted(
          "This policy is from an outside game. Tune it with 'understudy tune --program', and set its "
          "difficulty from that game's code.");
    draw_dial(policy, *play);
    draw_goals(notebook, play->practice().game());
  });
}

void TuneView::draw_dial(const Policy& policy, PlayView& play) {
  heading("Difficulty");
  Practice& practice = play.practice();
  if (adaptive_) difficulty_ = practice.difficulty();
  ImGui::BeginDisabled(adaptive_);
  ImGui::SetNextItemWidth(-FLT_MIN);
  bool changed =
      ImGui::SliderFloat("##difficulty", &difficulty_, -1, 1, "%+.1f", ImGuiSliderFlags_AlwaysClamp);
  tooltip("At 0 it is exactly the clone");
  ImGui::EndDisabled();
  policy.tuning() ? fact("Weaker", "Stronger") : fact("Slow and loose", "Quick and steady");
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
  if (main_button_if(!notebook.stale(), "Tune",
                     "It practises by itself. The result opens as a new policy, and this one is not changed",
                     ImGuiKey_T, -FLT_MIN))
    start(policy, game);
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
