#include "learner/skill/amount.hpp"

#include <algorithm>
#include <numeric>

// Otherwise its square roots are approximations, which differ between processors.
#define EIGEN_FAST_MATH 0
#include <Eigen/Core>

namespace understudy::learner {
namespace {

/// The length that nearly all the offsets have, or 0.
float common_length(const Matrix& offsets, float tolerance) {
  Values lengths;
  for (std::size_t row = 0; row < offsets.rows(); ++row) lengths.push_back(length_of(offsets[row]));
  std::ranges::sort(lengths);
  const std::size_t strays = lengths.size() / 20;
  const bool alike = lengths[lengths.size() - 1 - strays] - lengths[strays] < tolerance / 100;
  return alike && offsets.columns() > 1 ? lengths[lengths.size() / 2] : 0;
}

/// The vote with the most others within reach, the nearer counting for more. A couple of dozen are tried,
/// side by side.
std::size_t densest_of(EntityRows votes, float reach) {
  constexpr std::size_t most_tried = 24;
  using Each = Eigen::Array<float, most_tried, 1>;
  const std::size_t stride = stride_for(votes.size(), most_tried);
  std::array<Each, Forest::most_trees> squares;  // From each vote to those that are tried.
  std::fill_n(squares.begin(), votes.size(), Each::Zero());
  for (std::size_t part = 0; part < votes.row_size; ++part) {
    Each tried = Each::Constant(votes[0][part]);
    for (std::size_t at = 0; at < votes.size(); at += stride)
      tried[static_cast<Eigen::Index>(at / stride)] = votes[at][part];
    for (std::size_t other = 0; other < votes.size(); ++other)
      squares[other] += (tried - votes[other][part]).square();
  }
  Each densities = Each::Zero();
  for (std::size_t other = 0; other < votes.size(); ++other)
    densities += (reach - squares[other].sqrt()).max(0);
  return stride * (std::max_element(densities.data(), densities.data() + most_tried) - densities.data());
}

}  // namespace

Amount Amount::learn(const Problem& problem, float tolerance, const Growth& growth, bool with_trees) {
  const Matrix& offsets = problem.targets.numbers;
  Amount amount;
  amount.usual_.assign(offsets[0].begin(), offsets[0].end());
  if (std::isnan(amount.usual_[0])) return amount;

  std::vector<std::uint32_t> rows(problem.size());
  std::iota(rows.begin(), rows.end(), 0);
  amount.usual_ = median_of(offsets, rows);
  const auto unusual = [&](std::uint32_t row) {
    return distance(offsets[row], amount.usual_) > tolerance / 100;
  };
  const auto distinct = [&](std::uint32_t row) { return distance(offsets[row], amount.usual_) > tolerance; };
  if (static_cast<std::size_t>(std::ranges::count_if(rows, unusual)) <= rows.size() / 20 &&
      std::ranges::none_of(rows, distinct)) {
    return amount;
  }

  amount.lowest_ = amount.highest_ = amount.usual_;
  for (const std::uint32_t row : rows) {
    for (std::size_t part = 0; part < offsets.columns(); ++part) {
      amount.lowest_[part] = std::min(amount.lowest_[part], offsets[row][part]);
      amount.highest_[part] = std::max(amount.highest_[part], offsets[row][part]);
    }
  }
  amount.length_ = common_length(offsets, tolerance);
  if (with_trees) amount.forest_ = Forest::grow(problem, growth);
  if (with_trees && LocalFit::suits(problem)) amount.local_ = LocalFit::learn(problem, growth);
  return amount;
}

Amount::Certainty Amount::predict(ValueView features, float tolerance, Forest::Scratch& scratch,
                                  std::span<float> offset) const {
  if (method_ == Method::plane && !local_.empty())
    return finish(local_.predict(features, scratch, offset), tolerance, offset);
  if (!forest_.empty()) return settle(forest_.vote(features, scratch), tolerance, offset);
  std::ranges::copy(usual_, offset.begin());
  return {};
}

Amount::Certainty Amount::settle(EntityRows votes, float tolerance, std::span<float> offset) const {
  const std::size_t count = votes.size();
  const float reach = 2 * tolerance;
  const bool blend_all = method_ != Method::mode;
  const std::size_t densest = blend_all ? 0 : densest_of(votes, reach);
  std::ranges::fill(offset, 0);
  float blended = 0;
  for (std::size_t vote = 0; vote < count; ++vote) {
    if (!blend_all && distance(votes[vote], votes[densest]) > reach) continue;
    std::ranges::transform(offset, votes[vote], offset.begin(), std::plus{});
    ++blended;
  }
  for (float& part : offset) part /= blended;
  return finish(votes, tolerance, offset);
}

void Amount::trim() {
  if (method_ == Method::plane) {
    forest_ = {};
  } else {
    local_ = {};
  }
}

void Amount::confine(std::span<float> offset) const {
  for (std::size_t part = 0; part < offset.size(); ++part) {
    // A reading far beyond all others can overflow.
    offset[part] = std::isnan(offset[part]) ? usual_[part]
                                            : std::min(std::max(offset[part], lowest_[part]), highest_[part]);
  }
  // A blend of directions would fall short.
  if (const float length = length_of(offset); length_ > 0 && length > 0) {
    for (float& part : offset) part *= length_ / length;
  }
}

Amount::Certainty Amount::finish(EntityRows votes, float tolerance, std::span<float> offset) const {
  confine(offset);
  const std::size_t count = votes.size();
  Certainty certainty{0, 0};
  for (std::size_t vote = 0; vote < count; ++vote) {
    const float gap = distance(votes[vote], offset) / tolerance;
    certainty.support += (gap <= 1 ? 1.0F : 0.0F) / static_cast<float>(count);
    certainty.spread += gap / static_cast<float>(count);
  }
  return certainty;
}

bool Amount::sound(std::size_t features, std::size_t size) const {
  const bool ranged = lowest_.size() == size && highest_.size() == size;
  return usual_.size() == size && (fixed() ? !has_model() : ranged) && forest_.sound(features, size) &&
         local_.sound(features, size);
}

}  // namespace understudy::learner
