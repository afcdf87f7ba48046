#pragma once

#include "learner/policy.hpp"
#include "learner/tail.hpp"

namespace understudy {

struct Policy::State {
  Schema schema;
  LearnOptions options;
  Labels labels;
  learner::Features layout;

  std::shared_mutex mutex;  ///< Guards what follows.
  std::shared_ptr<const learner::Fit> fit;
  learner::Tail tail;
  std::uint64_t spells = 0;
  bool refit_claimed = false;
};

}  // namespace understudy
