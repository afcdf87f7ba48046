#pragma once

#include "learner/index/neighbours.hpp"
#include "learner/score/problem.hpp"
#include "learner/score/rounded.hpp"

namespace understudy::learner {

/// Locally weighted linear regression. A steady teacher keeps to a thin path, and how he steers back to it
/// shows only in the small differences across it. A plane through the nearest instances has that slope, and
/// carries it on beyond them; a model of all the instances smooths it away.
class LocalFit {
 public:
  LocalFit() = default;
  LocalFit(Metric metric, const Problem& problem);

  bool empty() const { return points_.rows() == 0; }
  /// Builds the kd-tree, which files do not hold.
  void index() { neighbours_ = {metric_, points_.matrix()}; }
  /// Returns by how much the plane misses the instances that it goes through. Allocates nothing.
  float predict(ValueView features, std::span<float> value) const;
  bool sound(std::size_t features, std::size_t size) const;

  friend void fields(auto& io, LocalFit& f) { io(f.metric_, f.points_, f.targets_); }

 private:
  Metric metric_;
  Rounded<std::uint16_t> points_, targets_;
  Neighbours neighbours_;
};

}  // namespace understudy::learner
