#pragma once

#include <array>

#include "learner/policy.hpp"

// A policy holds its teacher's samples, so one that goes out with a game is made anonymous first.
namespace understudy {

/// The policy, learned again with no labels, no names of recordings or episodes, and every episode starting
/// at time 0. With `bytes`, its file takes at most that many.
Policy shipped(const Policy& policy, std::optional<std::size_t> bytes, const Effort& effort = {});

/// How one policy does beside another, in the situations that the other was taught.
struct Fidelity {
  double same_actions = 0;
  std::array<double, 2> agreement{};  ///< With the teacher: the other's, then this one's.
  std::array<double, 2> quality{};
};
Fidelity fidelity_to(const Policy& original, const Policy& copy);

}  // namespace understudy
