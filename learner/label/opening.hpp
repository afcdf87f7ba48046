#pragma once

#include "learner/label/dataset.hpp"

namespace understudy::learner {

/// Aims as a striker does: of the places that the teacher has aimed at, the one with the clearest way past a
/// list. A few shots are enough to show that, and far too few for a model to.
class Opening {
 public:
  using Traits = std::array<float, 2>;  ///< A way's clearance and length.
  struct Aim {
    ValueView offset;
    Traits traits{};
  };

  /// Of some instances whose offsets are in the frame. It is empty unless the teacher preferred clear ways.
  static Opening find(const Dataset& data, Frame frame, const Rows& members);

  bool empty() const { return marks_.empty(); }
  Aim aim(const Perception& perception, const Actuator& actuator, Frame frame, ValueView situation) const {
    return clearest(perception, actuator, frame, situation, marks_.values());
  }
  bool sound(const Schema& schema, const Actuator& actuator) const;

  friend void fields(auto& io, Opening& o) { io(o.list_, o.marks_); }

 private:
  /// Of some offsets, which lie one after another.
  Aim clearest(const Perception& perception, const Actuator& actuator, Frame frame, ValueView situation,
               ValueView offsets) const;

  std::uint32_t list_ = 0;
  Matrix marks_;  ///< Offsets.
};

}  // namespace understudy::learner
