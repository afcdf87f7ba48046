#pragma once

#include "studies/experiment/summary.hpp"

namespace understudy::experiment {

struct Figure {
  std::string name;  ///< For its file.
  std::string caption;
  Scene scene;
};

/// Those that the task's results have something to show in.
std::vector<Figure> figures_for(const Experiment& experiment, const Task& task,
                                const std::vector<Entry>& entries);

}  // namespace understudy::experiment
