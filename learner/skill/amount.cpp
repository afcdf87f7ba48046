#include "learner/skill/amount.hpp"

#include <algorithm>
#include <numeric>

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
  std::size_t densest = 0;
  float most = 0;
  for (std::size_t centre = 0; !blend_all && centre < count; centre += stride_for(count, 24)) {
    float density = 0;
    for (std::size_t other = 0; other < count; ++other)
      density += std::max(0.0F, reach - distance(votes[centre], votes[other]));
    if (density > most) {
      most = density;
      densest = centre;
    }
  }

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

Amount::Certainty Amount::finish(EntityRows votes, float tolerance, std::span<float> offset) const {
  const std::size_t count = votes.size();
  for (std::size_t part = 0; part < offset.size(); ++part) {
    // A reading far beyond all others can overflow.
    offset[part] = std::isnan(offset[part]) ? usual_[part]
                                            : std::min(std::max(offset[part], lowest_[part]), highest_[part]);
  }
  // A blend of directions would fall short.
  if (const float length = length_of(offset); length_ > 0 && length > 0) {
    for (float& part : offset) part *= length_ / length;
  }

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
