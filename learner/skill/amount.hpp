#pragma once

#include "learner/forest/forest.hpp"

namespace understudy::learner {

/// How far from its frame a choice aims.
class Amount {
 public:
  struct Certainty {
    float support = 1;  ///< The share of the votes within tolerance of the answer.
    float spread = 0;   ///< Their mean distance from it, in tolerances.
  };

  static Amount learn(const Problem& problem, float tolerance, const Growth& growth, bool with_trees);

  bool fixed() const { return lowest_.empty(); }
  bool has_trees() const { return !forest_.empty(); }
  const Values& usual() const { return usual_; }

  Certainty predict(ValueView features, float tolerance, Forest::Scratch& scratch,
                    std::span<float> offset) const;
  /// Blends the votes around their densest spot, or all of them if `blend_all`.
  Certainty settle(EntityRows votes, float tolerance, std::span<float> offset) const;
  bool sound(std::size_t features, std::size_t size) const;

  /// Where the teacher's offsets scatter around one value, the mean of every vote is the better guess.
  bool blend_all = false;

  friend void fields(auto& io, Amount& a) { io(a.usual_, a.lowest_, a.highest_, a.forest_, a.blend_all); }

 private:
  Values usual_;
  Values lowest_, highest_;  ///< Of what the teacher did. Empty if the offset is always the usual one.
  Forest forest_;
};

}  // namespace understudy::learner
