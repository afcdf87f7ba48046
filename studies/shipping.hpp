#pragma once

#include <array>

#include "learner/policy.hpp"

// A policy holds its teacher's samples, so only its model goes out with a game.
namespace understudy {

/// With this teaching in place of its own. Categories that were only ever read off samples go with the last
/// of those.
Policy learned_again(const Policy& policy, Recording teaching, const Effort& effort = {});

/// Its model, without the categories that no sample has. It is refused if its file would pass `bytes`.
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
