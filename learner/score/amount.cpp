#include "learner/score/amount.hpp"

#include <algorithm>
#include <numbers>

#include "learner/portable.hpp"

namespace understudy::learner {
namespace {

constexpr float radians_a_turn = 2 * std::numbers::pi_v<float>;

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

float full_turn(float lowest, float highest) {
  for (const float turn : {radians_a_turn, 360.0F}) {
    for (const float start : {0.0F, -turn / 2}) {
      const auto near_the_end = [&](float gap) { return gap > -1e-4F * turn && gap < 0.02F * turn; };
      if (near_the_end(lowest - start) && near_the_end(start + turn - highest)) return turn;
    }
  }
  return 0;
}

Amount::Amount(const Matrix& offsets, float tolerance, float turn)
    : usual_(offsets[0].begin(), offsets[0].end()) {
  if (std::isnan(usual_[0])) return;
  const Rows rows = indices_below(offsets.rows());
  usual_ = median_of(offsets, rows);
  const auto beyond = [&](float reach) {
    return static_cast<std::size_t>(std::ranges::count_if(
        rows, [&](std::uint32_t row) { return distance(offsets[row], usual_) > reach; }));
  };
  if (beyond(tolerance / 100) <= rows.size() / 20 && beyond(tolerance) == 0) return;

  lowest_ = highest_ = usual_;
  for (const std::uint32_t row : rows) {
    for (std::size_t part = 0; part < offsets.columns(); ++part) {
      lowest_[part] = std::min(lowest_[part], offsets[row][part]);
      highest_[part] = std::max(highest_[part], offsets[row][part]);
    }
  }
  length_ = common_length(offsets, tolerance);
  if (usual_.size() == 1) turn_ = turn != 0 ? turn : full_turn(lowest_[0], highest_[0]);
}

Targets Amount::targets_for(const Matrix& offsets) const {
  if (turn_ == 0) return {offsets.columns(), {}, offsets};
  Targets directions{2, {}, Matrix(0, 2)};
  for (const float angle : offsets.values()) {
    const float radians = angle / turn_ * radians_a_turn;
    directions.numbers.append(portable::direction(radians));
  }
  return directions;
}

void Amount::predict(ValueView features, Model::Scratch& scratch, std::span<float> offset) const {
  const ValueView answer = model.empty() ? ValueView(usual_) : model.predict(features, scratch);
  std::copy_n(answer.begin(), offset.size(), offset.begin());
  if (model.empty()) return;
  if (turn_ != 0) {
    offset[0] = portable::atan2(answer[1], answer[0]) / radians_a_turn * turn_;
    offset[0] += turn_ * std::round(((lowest_[0] + highest_[0]) / 2 - offset[0]) / turn_);
  }
  confine(offset);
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

bool Amount::sound(std::size_t features, std::size_t size) const {
  const bool ranged = lowest_.size() == size && highest_.size() == size;
  return usual_.size() == size && (fixed() ? model.empty() : ranged) && (turn_ == 0 || size == 1) &&
         model.sound(features, turn_ != 0 ? 2 : size);
}

}  // namespace understudy::learner
