#pragma once

#include <optional>

#include "learner/move/sight.hpp"
#include "learner/perceive/examples.hpp"

namespace understudy::learner {

/// The examples as the paths that the teacher took, a beat at a time, and how his pushes moved him.
class Tracks {
 public:
  static constexpr std::uint32_t ended = ~0U;

  /// Over one beat, the velocity becomes `inertia` times itself and `gain` times the push. He goes `seconds`
  /// times a mix of the two velocities, in which the first has the share `lag`.
  struct Dynamics {
    float inertia = 0, gain = 0, lag = 0, seconds = 1;
  };

  /// Nothing if there is too little of them, or the actuator does not explain how he moved.
  static std::optional<Tracks> of(const Examples& examples, const Episodes& episodes);

  const Examples& examples() const { return *examples_; }
  /// The example a beat later, or `ended`.
  std::uint32_t next(std::uint32_t row) const { return next_[row]; }
  Body body(std::uint32_t row) const { return bodies_[row]; }
  /// He, and those whom he saw there who have examples of their own. They can be rolled out together.
  Rows cast(const Sight& sight, std::uint32_t row) const;

  Dynamics dynamics;
  float beat = 1;              ///< In samples.
  std::int32_t velocity = -1;  ///< The sensor that is his, if any is.
  float stride = 0;            ///< How far he usually goes in a second.
  float strongest = 0;         ///< Of his pushes, but for a few.
  std::size_t beats = 0;       ///< In all.

 private:
  void link(const Episodes& episodes);
  void find_velocity();
  bool fit_dynamics();
  std::uint64_t key_of(std::uint32_t row, const Triple& place) const;

  const Examples* examples_ = nullptr;
  std::uint32_t axes_ = 0;
  std::vector<double> times_;
  std::vector<Body> bodies_;
  Rows next_;
  std::vector<std::uint64_t> index_;  ///< A hash of each one's time and place above its row, in order.
};

}  // namespace understudy::learner
