#pragma once

#include "learner/index/neighbours.hpp"
#include "learner/label/dataset.hpp"
#include "learner/score/rounded.hpp"

namespace understudy::learner {

/// The instances that a cell keeps as evidence, each as a point in its metric and a choice. There are few, so
/// neither a decision's time nor a model's size grows with the teaching.
class Exemplars {
 public:
  Exemplars() = default;
  /// About `limit` of the `members`. Rare choices, corrections and outlying situations are favoured, and the
  /// weights make up for that.
  Exemplars(const Metric& metric, const Dataset& data, const Rows& members, std::size_t limit);
  /// Builds the kd-tree of those that were read from a file. False if they make no sense.
  bool restore(const Metric& metric, std::size_t choices, std::size_t size);

  std::size_t size() const { return choices_.size(); }
  Neighbours::Found near(ValueView features, std::size_t count = 8) const {
    return neighbours_.near(features, count);
  }
  std::uint32_t choice(std::uint32_t exemplar) const { return choices_[exemplar]; }
  ValueView offset(std::uint32_t exemplar) const { return offsets_[exemplar]; }
  /// How many instances it stands for.
  float weight(std::uint32_t exemplar) const { return roots_[exemplar][0] * roots_[exemplar][0]; }
  /// Most of the instances that were left out are within this of an exemplar.
  float spacing() const { return spacing_; }

  Rows instances;  ///< That each was. A shipped model has none.

  friend void fields(auto& io, Exemplars& e) { io(e.points_, e.choices_, e.offsets_, e.roots_, e.spacing_); }

 private:
  Rounded<std::uint8_t> points_, offsets_;
  Rounded<std::uint8_t> roots_;  ///< Of the weights, which span too wide a range for a byte.
  std::vector<std::uint16_t> choices_;
  float spacing_ = 0;
  Neighbours neighbours_;
};

}  // namespace understudy::learner
