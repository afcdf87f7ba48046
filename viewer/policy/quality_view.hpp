#pragma once

#include "studies/quality_survey.hpp"
#include "viewer/page.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/job.hpp"

namespace understudy::viewer {

/// Where the understudy is unsure: a heat map of the field, and the weak spots in order.
class QualityView {
 public:
  /// The policy plays by itself, as the practice is set up. Returns a drill that the user has asked for.
  std::optional<Drill> draw(const Notebook& notebook, const Practice& practice);
  /// For an outside game, which cannot be played here, the user names a recording.
  void draw(Desk& desk, const Policy& policy);

 private:
  void draw_field(const Game& game);

  Job<QualitySurvey> surveying_;
  std::optional<QualitySurvey> survey_;
  std::optional<std::pair<std::uint64_t, Practice::Setup>> surveyed_;  ///< With the notebook's revision.
  Job<std::vector<WeakSpot>> judging_;
  std::optional<std::vector<WeakSpot>> judged_;
  std::optional<std::size_t> selected_;
  Canvas canvas_;
};

}  // namespace understudy::viewer
