#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "core/schema.hpp"

namespace understudy::learner {

/// Rows of equal length, stored one after another.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) : columns_(columns), values_(rows * columns) {}

  std::size_t rows() const { return columns_ == 0 ? 0 : values_.size() / columns_; }
  std::size_t columns() const { return columns_; }
  ValueView operator[](std::size_t row) const { return {values_.data() + row * columns_, columns_}; }
  std::span<float> operator[](std::size_t row) { return {values_.data() + row * columns_, columns_}; }
  ValueView values() const { return values_; }
  std::span<float> values() { return values_; }
  /// One row, or several.
  void append(ValueView row) { values_.insert(values_.end(), row.begin(), row.end()); }
  void shrink_to_fit() { values_.shrink_to_fit(); }

  friend void fields(auto& io, Matrix& m) { io(m.columns_, m.values_); }

 private:
  std::uint32_t columns_ = 0;
  Values values_;
};

inline float distance(ValueView a, ValueView b) {
  double sum = 0;
  for (std::size_t part = 0; part < a.size(); ++part) {
    const double gap = a[part] - b[part];
    sum += gap * gap;
  }
  return static_cast<float>(std::sqrt(sum));
}

inline void add_to(std::span<float> sums, ValueView more) {
  for (std::size_t part = 0; part < sums.size(); ++part) sums[part] += more[part];
}

/// Whether two values of an actuator count as the same action.
inline bool agree(ValueView a, ValueView b, float tolerance) {
  return std::isnan(a[0]) ? std::isnan(b[0]) : distance(a, b) <= tolerance;
}

/// The median of each column over some rows.
Values median_of(const Matrix& matrix, const std::vector<std::uint32_t>& rows);
/// Each column's standard deviation.
Values spreads_of(const Matrix& matrix);

/// The step that visits at most `limit` of `count` items. It is odd, so that it does not fall in with pairs.
inline std::size_t stride_for(std::size_t count, std::size_t limit) {
  return count <= limit ? 1 : (count + limit - 1) / limit | 1;
}

float length_of(ValueView offset);

}  // namespace understudy::learner
