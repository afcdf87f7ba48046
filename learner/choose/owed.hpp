#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "learner/graph/trail.hpp"

namespace understudy::learner {

/// Counts the steps that have not led to a new situation. A clone that has taken more of them than its
/// teacher did is stuck, so what its model is sure of must be wrong.
class Rut {
 public:
  /// A situation is new unless it is one of the last few, and it only halves the count. So going to and fro
  /// does not clear it.
  float after(float steps, ValueView situation) {
    // A sum, whose terms do not wait for each other.
    std::uint32_t key = 1;
    for (std::uint32_t salt = 0; const float value : situation) {
      const std::uint32_t mixed = (std::bit_cast<std::uint32_t>(value) + (salt += 0x9E3779B9)) * 0x85EBCA6B;
      key += (mixed ^ mixed >> 16) * 0xC2B2AE35;
    }
    if (std::ranges::count(recent_, key) > 0) return steps_ += steps;
    std::shift_right(recent_.begin(), recent_.end(), 1);
    recent_[0] = key;
    return steps_ /= 2;
  }

 private:
  std::array<std::uint32_t, 16> recent_{};
  float steps_ = 0;
};

/// Makes choices at the rates that their chances give, with far less noise than drawing each afresh. The
/// chance of leaving the choice in progress is added up, and it is left when a whole change is owed. So a
/// clone cannot freeze, and holds a choice about as long as its teacher did.
class Owed {
 public:
  /// `chances` sum to 1, for one step. `current` may be `nowhere`.
  std::uint32_t choose(ValueView chances, std::uint32_t current, float steps, Random& random);

  Rut rut;

 private:
  struct Account {
    float owed = absent;     ///< It starts at random, or agents would march in step.
    float usual_chance = 0;  ///< At which it was run up.
  };

  static bool leaves(Account& account, float chance, float steps, Random& random);

  std::array<Account, 16> accounts_;  ///< For each choice in progress. Past this many, they share.
};

}  // namespace understudy::learner
