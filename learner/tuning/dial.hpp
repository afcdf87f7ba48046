#pragma once

#include <algorithm>

#include "learner/tuning/offer.hpp"
#include "learner/tuning/tuning.hpp"

namespace understudy::learner {

/// Lets a tuning sway the clone's decisions. The network's scores say how much each choice serves the goals,
/// so a difficulty above 0 leans toward the better ones, and one below 0 toward the poorer.
struct Dial {
  static constexpr std::size_t most_options = 6;

  const Tuning* tuning = nullptr;
  float difficulty = 0;
  bool exploring = false;  ///< For training: it draws by the odds, and adds noise to amounts.

  bool turned() const { return tuning != nullptr && difficulty != 0; }
  /// The level of its Reflexes. Below 0 they follow a tuning's sway, so that the marks space the two
  /// together.
  float reflexes() const {
    if (!turned()) return difficulty;
    if (!tuning->reflexes) return 0;
    return difficulty > 0 ? difficulty : std::max(tuning->sway(difficulty), -1.0F);
  }
  /// Revises the skill's choice. With no `random`, habits give their likeliest.
  void revise(const Skill& skill, const Query& query, ValueView features, Random* random, Voting& voting,
              Offer& offer) const;
};

/// Adds one of the skill's candidates to an offer, if the part has a slot for it.
bool add_option(const Tuning::Part& part, const Skill& skill, const Query& query, const Voting& voting,
                Offer::Option option, Offer& offer);

}  // namespace understudy::learner
