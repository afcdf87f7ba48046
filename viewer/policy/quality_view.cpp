#include "viewer/policy/quality_view.hpp"

#include <cmath>

#include "common/refusal.hpp"
#include "core/conform.hpp"
#include "datasets/recording_file.hpp"
#include "render/picture.hpp"
#include "viewer/widgets/reasons.hpp"
#include "viewer/widgets/values.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr float summary_width = 22;

std::vector<WeakSpot> weak_spots_in(const std::filesystem::path& file, const Policy& policy) {
  const Result<Recording> met = conform(read_recording(file), policy.schema());
  if (!met) throw Refusal(file.string() + ": it does not fit the policy: " + met.error().message);
  return must(weak_spots(policy, *met));
}

}  // namespace

std::optional<Drill> QualityView::draw(const Notebook& notebook, const Practice& practice) {
  if (notebook.policy().sample_count() == 0) {
    empty_state(notebook.policy().blank() ? "Nothing taught yet" : "A shipped policy holds no teaching",
                "Play for a minute or two in the Teach tab, then come back to see where it needs you most.");
    return {};
  }
  const Game& game = practice.game();
  if (const std::pair wanted(notebook.revision(), practice.setup());
      !notebook.stale() && surveyed_ != wanted) {
    surveyed_ = wanted;
    surveying_.start([&game, policy = notebook.fitted(), setup = practice.setup()](const Progress& progress) {
      return survey_quality(game, policy, setup, usual_survey_minutes, progress);
    });
  }
  if (surveying_.take_into(survey_)) selected_.reset();
  if (!survey_) {
    progress_bar("The understudy is playing by itself", surveying_.progress());
    return {};
  }

  constexpr std::size_t leading = 3;
  const Narrator narrator = Narrator::of(notebook.policy());
  const std::vector<QualitySurvey::Spot>& spots = survey_->spots;
  std::optional<Drill> drill;
  const auto draw_spot = [&](std::size_t rank) {
    if (draw_weak_spot(narrator, rank, spots[rank].weakness, selected_, "Drill this"))
      drill = spots[rank].drill;
  };
  heading("What to teach next");
  if (spots.empty()) muted("Nothing stands out. It was seldom unsure in any kind of situation that it met.");
  const float width = share_of_row(leading);
  for (std::size_t rank = 0; rank < std::min(leading, spots.size()); ++rank) {
    if (rank > 0) ImGui::SameLine();
    panel(std::to_string(rank).c_str(), {width, em(14.85F) + ImGui::GetFrameHeight()},
          [&] { draw_spot(rank); });
  }
  draw_field(game);
  ImGui::SameLine();
  panel("spots", {}, [&] {
    muted(formatted("In {:.0f} minutes of its own play, its mean quality was {}.", survey_->minutes,
                    percent(survey_->quality)));
    if (surveying_.running()) progress_bar("Playing again", surveying_.progress());
    draw_numbers_switch(narrator);
    if (spots.size() > leading) ImGui::SeparatorText("More weak spots");
    for (std::size_t rank = leading; rank < spots.size(); ++rank) draw_spot(rank);
  });
  return drill;
}

void QualityView::draw_field(const Game& game) {
  const ImVec2 size{-em(summary_width), 0};
  if (selected_) {
    const QualitySurvey::Spot& spot = survey_->spots[*selected_];
    canvas_.show(picture_of(game, spot.world, {.focus = spot.drill.player}), size);
    return canvas_.banner(formatted("Weak spot {}", *selected_ + 1), warning_colour);
  }
  canvas_.show(picture_of(game, *survey_, screen_palette), size);
  // The picture with its legend is already turned as it is shown.
  const Vec2 pointer =
      game.artist().field(screen_palette).upright ? from_upright(canvas_.pointer()) : canvas_.pointer();
  const HeatGrid& grid = survey_->grid;
  for (std::size_t cell = 0; cell < grid.values.size() && canvas_.hovered(); ++cell) {
    if (std::isnan(grid.values[cell]) || !grid.cell(cell).holds(pointer)) continue;
    ImGui::SetTooltip("Quality %s", percent(grid.values[cell]).c_str());
  }
}

void QualityView::draw(Desk& desk, const Policy& policy) {
  const auto ask = [&] {
    desk.choose_file(
        "A recording of this game", {".h5", ".hdf5", ".journal"},
        [this, policy](const std::filesystem::path& file) {
          judging_.start([file, policy](const Progress&) { return weak_spots_in(file, policy); });
        });
  };
  if (judging_.take_into(judged_)) selected_.reset();
  if (judging_.running()) return progress_bar("Looking for weak spots", 0);
  if (!judged_) {
    empty_state("This policy is from an outside game",
                "Choose a recording of that game, and the situations in which the policy is unsure are "
                "listed here.");
    if (centred_button("Choose a recording…")) ask();
    return;
  }
  panel("spots", {-em(summary_width), 0}, [&] {
    heading("Weak spots");
    if (button("Another recording…", "")) ask();
    if (judged_->empty()) say_none_are_weak();
    for (std::size_t rank = 0; rank < judged_->size(); ++rank)
      draw_weak_spot(Narrator::of(policy), rank, (*judged_)[rank], selected_);
  });
  ImGui::SameLine();
  panel("example", {}, [&] {
    if (selected_) return list_values(Narrator::of(policy), (*judged_)[*selected_].example.sample);
    empty_state("No example shown", "Press Show on a weak spot.");
  });
}

}  // namespace understudy::viewer
