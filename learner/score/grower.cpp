// Grows a Tree. Classes are treated as one-hot numbers, so both kinds of target minimise squared error.
#include <algorithm>
#include <cmath>

#include "core/work.hpp"
#include "learner/score/tree.hpp"

namespace understudy::learner {

class Tree::Grower {
 public:
  Grower(const Bins& bins, const Targets& targets, const TreeShape& shape, Random& random,
         std::span<double> importance)
      : bins_(bins), targets_(targets), shape_(shape), random_(random), importance_(importance) {
    tree_.nodes_.resize(1);
    tree_.leaves_ = Matrix(0, targets.width);
  }

  void grow(std::uint32_t node, std::span<WeightedRow> rows, int depth) {
    total_up(rows);
    const Split split = depth < shape_.max_depth ? choose_split(rows) : Split{};
    if (split.gain < 0) return make_leaf(node);

    const auto right = std::partition(
        rows.begin(), rows.end(), [&](WeightedRow r) { return bins_[r.row][split.feature] <= split.low; });
    const auto children = static_cast<std::uint32_t>(tree_.nodes_.size());
    tree_.nodes_.resize(children + 2);
    tree_.nodes_[node] = {bins_.feature(split.feature), bins_.between(split.feature, split.low, split.high),
                          children};
    if (!importance_.empty()) importance_[split.feature] += split.gain;
    grow(children, {rows.begin(), right}, depth + 1);
    grow(children + 1, {right, rows.end()}, depth + 1);
  }

  Tree take() { return std::move(tree_); }

 private:
  static constexpr std::size_t coarse_buckets = 16;
  static constexpr std::size_t every_bin = 256;
  /// A bucket holds its row count, its weight, then a sum for each live target.
  static constexpr std::size_t sums_start = 2;

  struct Split {
    double gain = -1;
    std::uint32_t feature = 0;
    int low = 0;  ///< The occupied bins on either side; exact only when every bin has a bucket.
    int high = 0;
  };

  /// Finds a row's bucket for one of the tried features.
  struct Ruler {
    float* buckets;
    std::uint32_t feature;
    std::uint32_t low;
    std::size_t scale;  ///< Buckets a bin, in 65,536ths.
  };

  /// Sums the node's targets, and numbers the classes that are present so that buckets stay small.
  void total_up(std::span<const WeightedRow> rows) {
    sums_.assign(targets_.width, 0);
    weight_ = 0;
    double squares = 0;
    for (const auto [row, weight] : rows) {
      weight_ += weight;
      if (targets_.discrete()) {
        sums_[targets_.classes[row]] += weight;
        continue;
      }
      for (std::size_t part = 0; part < targets_.width; ++part) {
        const double value = targets_.numbers[row][part];
        sums_[part] += weight * value;
        squares += weight * value * value;
      }
    }
    if (targets_.discrete()) squares = weight_;
    error_ = squares;
    live_.clear();
    slots_.resize(targets_.width);
    for (std::size_t part = 0; part < targets_.width; ++part) {
      error_ -= sums_[part] * sums_[part] / weight_;
      slots_[part] = sums_start + live_.size();
      if (!targets_.discrete() || sums_[part] > 0) live_.push_back(sums_[part]);
    }
    if (error_ < 1e-9 * squares) error_ = 0;
  }

  void make_leaf(std::uint32_t node) {
    tree_.nodes_[node].next = static_cast<std::uint32_t>(tree_.leaves_.rows());
    mean_.clear();
    for (const double sum : sums_) mean_.push_back(static_cast<float>(sum / weight_));
    tree_.leaves_.append(mean_);
  }

  Split choose_split(std::span<const WeightedRow> rows) {
    if (shape_.forced.empty() && (error_ <= 0 || rows.size() < 2 * shape_.min_leaf)) return {};
    find_ranges(rows);
    for (const std::uint32_t feature : shape_.forced) {
      tried_ = {feature};
      if (low_[feature] < high_[feature]) return best_split(rows, every_bin, 1);
    }
    if (error_ <= 0) return {};

    Split split;
    for (const bool everything : {false, true}) {
      tried_.clear();
      for (std::uint32_t feature = 0; feature < bins_.columns(); ++feature) {
        if (low_[feature] == high_[feature]) continue;
        if (everything || shape_.feature_chances.empty() || random_.chance(shape_.feature_chances[feature])) {
          tried_.push_back(feature);
        }
      }
      split = best_split(rows, coarse_buckets, shape_.min_leaf);
      if (split.gain >= 0) break;
    }
    if (split.gain < 0) return {};
    const auto comparisons = static_cast<double>(tried_.size() * coarse_buckets);
    tried_ = {split.feature};
    split = best_split(rows, every_bin, shape_.min_leaf);
    // With no real effect, this ratio is chi-squared with one degree of freedom at most.
    const double statistic = split.gain / error_ * static_cast<double>(rows.size());
    return shape_.significant_only && statistic < 2 * std::log(comparisons) + 8 ? Split{} : split;
  }

  void find_ranges(std::span<const WeightedRow> rows) {
    const std::size_t columns = bins_.columns();
    low_.assign(columns, 255);
    high_.assign(columns, 0);
    std::uint8_t* low = low_.data();
    std::uint8_t* high = high_.data();
    for (const WeightedRow row : rows) {
      const std::uint8_t* bins = bins_[row.row];
      for (std::size_t column = 0; column < columns; ++column)
        low[column] = std::min(low[column], bins[column]);
      for (std::size_t column = 0; column < columns; ++column)
        high[column] = std::max(high[column], bins[column]);
    }
  }

  /// Spreads each tried feature's range in this node over `buckets`, and sums the targets in each.
  void fill_buckets(std::span<const WeightedRow> rows, std::size_t buckets) {
    const std::size_t width = sums_start + live_.size();
    buckets_.assign(tried_.size() * buckets * width, 0);
    rulers_.clear();
    for (const std::uint32_t feature : tried_) {
      const std::size_t scale = (buckets << 16) / (high_[feature] - low_[feature] + 1);
      rulers_.push_back({&buckets_[rulers_.size() * buckets * width], feature, low_[feature],
                         std::min<std::size_t>(1 << 16, scale)});
    }
    for (const auto [row, weight] : rows) {
      const std::uint8_t* bins = bins_[row];
      const auto for_each_bucket = [&](const auto& add) {
        for (const Ruler& ruler : rulers_) {
          float* bucket = ruler.buckets + ((bins[ruler.feature] - ruler.low) * ruler.scale >> 16) * width;
          bucket[0] += 1;
          bucket[1] += weight;
          add(bucket);
        }
      };
      if (targets_.discrete()) {
        for_each_bucket([&, slot = slots_[targets_.classes[row]]](float* bucket) { bucket[slot] += weight; });
        continue;
      }
      // Measured from the node's mean, so that single precision is enough.
      mean_.resize(targets_.width);
      for (std::size_t part = 0; part < mean_.size(); ++part) {
        mean_[part] = weight * static_cast<float>(targets_.numbers[row][part] - sums_[part] / weight_);
      }
      // A point on a plane is the usual target, and a loop of two costs more than its sums.
      if (mean_.size() == 2) {
        for_each_bucket([x = mean_[0], y = mean_[1]](float* bucket) {
          bucket[sums_start] += x;
          bucket[sums_start + 1] += y;
        });
        continue;
      }
      for_each_bucket([centred = ValueView(mean_)](float* bucket) {
        for (std::size_t part = 0; part < centred.size(); ++part) bucket[sums_start + part] += centred[part];
      });
    }
  }

  Split best_split(std::span<const WeightedRow> rows, std::size_t most_buckets, std::size_t min_leaf) {
    const std::size_t buckets =
        most_buckets == every_bin ? high_[tried_[0]] - low_[tried_[0]] + 1 : most_buckets;
    fill_buckets(rows, buckets);
    const std::size_t width = sums_start + live_.size();
    const double mean_scale = targets_.discrete() ? 1 / weight_ : 0;
    Split best;
    // Starting anywhere lets equally good features take turns across the forest.
    const std::size_t first = tried_.size() > 1 ? random_.below(tried_.size()) : 0;
    for (std::size_t turn = 0; turn < tried_.size(); ++turn) {
      const std::size_t index = (first + turn) % tried_.size();
      const std::uint32_t feature = tried_[index];
      const double standing = bins_.feature(feature) >= shape_.foremost ? shape_.standing : 1;
      left_.assign(width, 0);
      int last = 0;
      for (std::size_t at = 0; at < buckets; ++at) {
        const float* bucket = &buckets_[(index * buckets + at) * width];
        if (bucket[0] == 0) continue;
        const auto left_rows = static_cast<std::size_t>(left_[0]);
        if (rows.size() - left_rows < min_leaf) break;
        const int bin = low_[feature] + static_cast<int>(at);
        if (left_rows >= min_leaf && left_[1] < weight_) {
          double surplus = 0;
          for (std::size_t part = 0; part < live_.size(); ++part) {
            const double extra = left_[sums_start + part] - left_[1] * live_[part] * mean_scale;
            surplus += extra * extra;
          }
          const double gain = standing * surplus * weight_ / (left_[1] * (weight_ - left_[1]));
          if (gain > best.gain) best = {gain, feature, last, bin};
        }
        for (std::size_t part = 0; part < width; ++part) left_[part] += bucket[part];
        last = bin;
      }
    }
    return best;
  }

  const Bins& bins_;
  const Targets& targets_;
  const TreeShape& shape_;
  Random& random_;
  std::span<double> importance_;
  Tree tree_;

  // Of the node in hand.
  double weight_ = 0;
  double error_ = 0;
  std::vector<double> sums_, live_, left_;
  std::vector<std::size_t> slots_;
  std::vector<Ruler> rulers_;
  std::vector<std::uint8_t> low_, high_;
  std::vector<std::uint32_t> tried_;
  Values buckets_, mean_;
};

Tree Tree::grow(const Bins& bins, const Targets& targets, std::vector<WeightedRow> rows,
                const TreeShape& shape, Random& random, std::span<double> importance) {
  cancellation_point();
  Grower grower(bins, targets, shape, random, importance);
  grower.grow(0, rows, 0);
  return grower.take();
}

}  // namespace understudy::learner
