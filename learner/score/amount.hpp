#pragma once

#include "learner/score/model.hpp"

namespace understudy::learner {

/// How far from its frame a choice aims.
class Amount {
 public:
  Amount() = default;
  /// With no model yet, so that it answers with the usual offset. `turn` is that of a declared angle, or 0.
  Amount(const Matrix& offsets, float tolerance, float turn);

  bool fixed() const { return lowest_.empty(); }
  const Values& usual() const { return usual_; }
  /// What a model must predict to give these offsets.
  Targets targets_for(const Matrix& offsets) const;

  void predict(ValueView features, Model::Scratch& scratch, std::span<float> offset) const;
  /// Keeps an offset within what the teacher did. The amount must not be fixed.
  void confine(std::span<float> offset) const;
  bool sound(std::size_t features, std::size_t size) const;

  Model model;

  friend void fields(auto& io, Amount& a) {
    io(a.usual_, a.lowest_, a.highest_, a.length_, a.turn_, a.model);
  }

 private:
  Values usual_;
  Values lowest_, highest_;  ///< Of what the teacher did. Empty if the offset is always the usual one.
  float length_ = 0;         ///< Of every offset, if they differ only in direction.
  float turn_ = 0;           ///< A full one, if the offset is an angle; its model then gives a direction.
};

/// 2π or 360 if numbers from `lowest` to `highest` go all the way round, and otherwise 0.
float full_turn(float lowest, float highest);

}  // namespace understudy::learner
