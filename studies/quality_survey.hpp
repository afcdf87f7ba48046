#pragma once

#include "learner/inspect.hpp"
#include "playbook/teaching/practice.hpp"
#include "render/heat_map.hpp"

namespace understudy {

/// How sure a policy was, wherever its own play took it.
struct QualitySurvey {
  struct Spot {
    WeakSpot weakness;
    Drill drill;  ///< It starts shortly before the weakness's example.
    World world;  ///< At the example.
  };

  World backdrop;           ///< Before play. The grid is laid as if every play began from its ball.
  HeatGrid grid;            ///< The mean quality of the players in each cell.
  std::vector<Spot> spots;  ///< The weakest kinds first, and among those the most frequent.
  double quality = 0;
  double minutes = 0;
};

inline constexpr double usual_survey_minutes = 8;

/// The policy plays by itself for that much game time.
QualitySurvey survey_quality(const Game& game, const Policy& policy, const Practice::Setup& setup,
                             double minutes, const Progress& progress = {});

/// The grid on the field, with a legend.
Scene picture_of(const Game& game, const QualitySurvey& survey, const Palette& palette);

}  // namespace understudy
