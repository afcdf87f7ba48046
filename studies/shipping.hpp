#pragma once

#include <array>

#include "learner/policy.hpp"

// A policy holds its teacher's samples, so one that goes out with a game is made anonymous first.
namespace understudy {

/// With this teaching in place of its own. Categories that were only ever read off samples go with the last
/// of those.
Policy learned_again(const Policy& policy, Recording teaching, const Effort& effort = {});

/// The policy, learned again with no labels, no names of recordings or episodes, and every episode starting
/// at time 0. With `bytes`, its file takes at most that many.
Policy shipped(const Policy& policy, std::optional<std::size_t> bytes, const Effort& effort = {});

/// A line for each sensor, actuator and label of a shipped policy, with the words that it brings.
std::vector<std::string> text_in(const Policy& shipped);

/// How one policy does beside another, in the situations that the other was taught.
struct Fidelity {
  double same_actions = 0;
  std::array<double, 2> agreement{};  ///< With the teacher: the other's, then this one's.
  std::array<double, 2> quality{};
};
Fidelity fidelity_to(const Policy& whole, const Policy& copy);

}  // namespace understudy
