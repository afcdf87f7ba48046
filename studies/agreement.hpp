#pragma once

#include <array>

#include "core/driver.hpp"
#include "core/episode.hpp"

namespace understudy {

/// A mean, kept so that parts add up.
struct Mean {
  double sum = 0;
  double count = 0;

  void add(double value) { *this += {value, 1}; }
  double value() const { return count > 0 ? sum / count : 0; }
  std::optional<double> if_any() const { return count > 0 ? std::optional(value()) : std::nullopt; }
  Mean& operator+=(const Mean& more) { return *this = {sum + more.sum, count + more.count}; }
};

/// How a driver's decisions compare with a teacher's, and how well its quality foretells that.
struct Agreement {
  struct Bin {
    Mean quality, agreed;
  };

  Mean agreed;
  Mean on_changes;  ///< Only where the teacher's action is not the one before.
  Mean error;       ///< The distance from his continuous actions.
  Mean quality;
  Mean brier;
  std::array<Bin, 10> bins;  ///< By quality.
  Mean seconds;              ///< For a decision.

  /// Counts one decision, with the quality that it claimed.
  void add(double claimed, bool did_agree);
  /// The mean gap between quality and agreement, over the bins.
  double calibration_error() const;
  /// Of always answering with the overall agreement, which is the best constant.
  double constant_brier() const { return agreed.value() * (1 - agreed.value()); }
  Agreement& operator+=(const Agreement& more);
};

/// For each actuator, how close counts as the same: as declared, or as the learner would choose.
Values tolerances_for(const Recording& taught);

/// Whether two actions count as the same.
bool same_within(const Schema& schema, ValueView tolerances, ValueView a, ValueView b);
/// The driver is shown the episode's situations in turn.
Agreement agreement_with(const Episode& episode, Driver& driver, ValueView tolerances, std::uint64_t seed);

}  // namespace understudy
