#pragma once

#include "learner/label/dataset.hpp"

namespace understudy::learner {

/// What each choice does to the features that it drives, as a pedal drives speed. A teacher keeps to a thin
/// path, so his instances do not say that a car that is too slow should not brake. But had he made another
/// choice for a while, he would have had all the more reason for his own, and that is an instance off the
/// path.
class Effects {
 public:
  /// An effect is a kink in a feature's course that comes with a change of choice, again and again.
  explicit Effects(const Dataset& data);

  /// Half the time, moves an instance's features to where some other choice would have taken them.
  void stray(std::size_t index, std::span<float> features, Random& random) const;

 private:
  struct Driven {
    std::uint32_t feature = 0;
    Values rates;  ///< Under each choice, in a step. Only their differences count.
  };

  const Dataset& data_;
  std::vector<Driven> driven_;
};

}  // namespace understudy::learner
