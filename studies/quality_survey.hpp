#pragma once

#include "learner/inspect.hpp"
#include "sim/palette.hpp"
#include "sim/teaching/practice.hpp"

namespace understudy {

/// How sure a policy was, wherever its own play took it.
struct QualitySurvey {
  struct Cell {
    Box box;
    double quality = 0;  ///< The mean.
    std::size_t decisions = 0;
  };

  struct Spot {
    WeakSpot weakness;
    Drill drill;  ///< It starts shortly before the weakness's example.
    World world;  ///< At the example.
  };

  World backdrop;           ///< Before play. The cells are placed as if every play began from its ball.
  std::vector<Cell> cells;  ///< Those in which it made enough decisions to tell.
  std::vector<Spot> spots;  ///< The most frequent first.
  double quality = 0;
  double minutes = 0;
};

/// The policy plays alone for that much game time, in each of the team's places in turn if it drives them
/// all.
QualitySurvey survey_quality(const Game& game, const Policy& policy, Practice::Setup setup,
                             double minutes = 8, const Progress& progress = {});

/// The cells on the field, with a legend.
Scene picture_of(const Game& game, const QualitySurvey& survey, const Palette& palette);

}  // namespace understudy
