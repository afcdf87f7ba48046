#pragma once

#include <array>

#include "learner/score/problem.hpp"

namespace understudy::learner {

inline constexpr std::uint32_t nowhere = ~0U;

/// The stretches of play that an actuator has just been through, each a spell of one choice.
struct Trail {
  struct Stretch {
    std::uint32_t choice = nowhere;
    float steps = 0;
  };

  std::array<Stretch, 3> stretches;  ///< The one in progress first.

  std::uint32_t choice() const { return stretches[0].choice; }
  void advance(std::uint32_t made, float steps);
  /// Appends its features, whose count depends on `choices` alone.
  void describe(std::size_t choices, float beat, Values& features) const;
};

/// Appends a flag for each of `count` values, or only the value if they are more than `most`.
void append_flags(std::uint32_t value, std::size_t count, std::size_t most, Values& features);

}  // namespace understudy::learner
