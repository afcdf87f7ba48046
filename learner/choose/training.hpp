#pragma once

#include "learner/choose/skill.hpp"

namespace understudy::learner {

/// A skill, with the trials that it was tuned by. The first saw all but fold 0, and so on.
struct Trained {
  Skill skill;
  std::vector<Skill> trials;
  /// The greatest share of a held-out loss that any of its models removed, if one could be checked.
  std::optional<double> gain;
  bool needs_the_past = false;  ///< That removes most of the doubt that the present leaves.

  /// The trial that has not seen the fold, or null.
  Skill* trial_for(std::size_t fold) {
    return fold < trials.size() && !trials[fold].empty() ? &trials[fold] : nullptr;
  }
};

/// There are at least `folds` trials, unless there are no instances.
Trained train_skill(const Dataset& data, const LearnOptions& options, const Growth& growth, int folds);

/// Sets how sharply each node's chances are played, and each choice's bias, in the skill and its trials.
void match_rates(const Dataset& data, Trained& trained);

/// Gives the skill and its trials local planes, with the share of the amounts that does best on held-out
/// instances.
void learn_steadying(const Dataset& data, std::uint64_t seed, Trained& trained);

}  // namespace understudy::learner
