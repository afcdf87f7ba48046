#pragma once

#include "learner/tuning/offer.hpp"

namespace understudy::neural {

using learner::Matrix;
using learner::Network;
using learner::Offer;

/// Rows for one network to train on. Each is a situation, an offer, and a target.
struct Experience {
  /// The preference of an option that only fills a row up.
  static constexpr float unoffered = -1e4F;

  Experience() = default;
  Experience(const Network& network, std::size_t most_options);

  std::size_t size() const { return taken.size(); }
  void add(ValueView situation_features, const Offer& offer, float target = 0);
  void append(const Experience& more);

  Matrix features;
  Matrix preferences;               ///< A column for each option.
  std::vector<std::int64_t> slots;  ///< Likewise.
  Matrix traits;
  std::vector<std::int64_t> taken;
  Matrix amounts;  ///< `absent` where what was taken had none.
  Values targets;
};

}  // namespace understudy::neural
