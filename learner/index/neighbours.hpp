#pragma once

#include <array>
#include <functional>
#include <memory>

#include "learner/score/problem.hpp"

namespace understudy::learner {

/// Distances are in standard deviations of the features that matter. Within this, two situations are the same
/// one.
inline constexpr float same_situation = 0.2F;
/// Within this, one is evidence about the other.
inline constexpr float close_situation = 0.5F;

/// A learned distance over the few features that matter most. Kd-trees are quick only in few dimensions.
struct Metric {
  static constexpr std::size_t dimensions = 8;
  using Point = std::array<float, dimensions>;

  std::vector<std::uint32_t> features;
  Values scales;

  static Metric of(const Values& importance, const Values& spreads);
  Point project(ValueView all_features) const;
  /// A row for each.
  Matrix project_all(const std::vector<ValueView>& rows) const;
  bool sound(std::size_t feature_count) const;

  friend void fields(auto& io, Metric& m) { io(m.features, m.scales); }
};

/// A metric under which the nearest row of another fold has nearly the same numeric target. It starts from
/// the most important features, and weighs them by neighbourhood components analysis.
Metric learned_metric(const Problem& problem, const Values& importance, const Values& spreads,
                      std::uint64_t seed);

/// Scales for a distance over the first `count` features, in which one that never varied counts in full.
Values likeness_scales(const Values& importance, const Values& spreads, std::size_t count);
float scaled_distance(ValueView a, ValueView b, ValueView scales);

class BoxTree;

/// A kd-tree over rows of features.
class Neighbours {
 public:
  static constexpr std::size_t most = 24;

  struct Found {
    std::size_t count = 0;
    std::array<std::uint32_t, most> points{};  ///< Nearest first.
    std::array<float, most> distances{};
  };

  Neighbours() = default;
  Neighbours(const Metric& metric, const std::vector<ValueView>& points)
      : Neighbours(metric, metric.project_all(points)) {}
  /// Over points that the metric has projected: all of them, or those that are `wanted`.
  Neighbours(const Metric& metric, const Matrix& projected,
             const std::function<bool(std::uint32_t)>& wanted = {});

  /// Allocates nothing.
  Found near(ValueView features, std::size_t count = 8) const;

 private:
  Metric metric_;
  std::shared_ptr<const BoxTree> tree_;
};

}  // namespace understudy::learner
