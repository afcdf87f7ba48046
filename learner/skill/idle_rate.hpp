#pragma once

#include <algorithm>

#include "learner/skill/skill.hpp"

namespace understudy::learner {

/// How often a skill would act, for each weight that it might give to doing nothing.
class IdleRate {
 public:
  explicit IdleRate(std::uint32_t idle) : idle_(idle) {}

  void add(const Ballot& ballot, const Lesson& lesson, float weight) {
    const auto idling = std::ranges::find(ballot.candidates, idle_, &Candidate::choice);
    if (idling == ballot.candidates.end()) return;
    chances_.push_back({(1 - idling->weight) / std::max(idling->weight, 1e-6F), lesson.choice != idle_,
                        lesson.continues, weight});
  }

  bool few_acts() const { return acts() < 200; }

  float matching_bias() const {
    constexpr float limit = 30;
    constexpr double spare_acts = 2;
    double wanted = 0;
    for (const Chance& chance : chances_) wanted += chance.acted ? chance.weight : 0;
    float bias = 1;
    if (acts() == 0 || acts() == chances_.size()) return bias;
    // A threshold that only just takes in a few acts would miss many of the next ones.
    if (few_acts() && 2 * acts() < chances_.size()) wanted *= 1 + spare_acts / static_cast<double>(acts());
    while (bias < limit && occasions(bias) > wanted) bias *= 1.05F;
    while (bias > 1 / limit && occasions(bias) < wanted) bias /= 1.05F;
    return bias;
  }

 private:
  struct Chance {
    float odds = 0;
    bool acted = false;
    bool follows = false;
    float weight = 1;
  };

  std::size_t acts() const { return std::ranges::count_if(chances_, &Chance::acted); }

  /// Had the clone acted a moment early, the chances that followed would never have come, so they count once.
  double occasions(float bias) const {
    double count = 0;
    bool early = false;
    for (const Chance& chance : chances_) {
      const bool acts = chance.odds >= bias;
      count += acts && !(early && chance.follows) ? chance.weight : 0;
      early = acts && !chance.acted;
    }
    return count;
  }

  std::uint32_t idle_;
  std::vector<Chance> chances_;
};

}  // namespace understudy::learner
