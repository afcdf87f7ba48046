#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "core/schema.hpp"

namespace understudy::learner {

/// Row numbers, or any other indices.
using Rows = std::vector<std::uint32_t>;

/// Rows of equal length, stored one after another.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns) : columns_(columns), values_(rows * columns) {}

  std::size_t rows() const { return columns_ == 0 ? 0 : values_.size() / columns_; }
  bool empty() const { return columns_ == 0 || values_.size() < columns_; }
  std::size_t columns() const { return columns_; }
  ValueView operator[](std::size_t row) const { return {values_.data() + row * columns_, columns_}; }
  std::span<float> operator[](std::size_t row) { return {values_.data() + row * columns_, columns_}; }
  ValueView values() const { return values_; }
  std::span<float> values() { return values_; }
  void reserve(std::size_t rows) { values_.reserve(rows * columns_); }
  /// One row, or several.
  void append(ValueView row) { values_.insert(values_.end(), row.begin(), row.end()); }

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

/// Those below `count` that are `wanted`, in order.
Rows indices_where(std::size_t count, const auto& wanted) {
  Rows indices;
  for (std::uint32_t index = 0; index < count; ++index) {
    if (wanted(index)) indices.push_back(index);
  }
  return indices;
}

Rows indices_below(std::size_t count);

/// The `count` indices that have the greatest values, greatest first. Equal ones keep their order.
Rows top_k(Rows indices, ValueView values, std::size_t count);

/// The value that would have this place if they were sorted. It reorders them.
template <class T>
T nth_smallest(std::vector<T>& values, std::size_t place) {
  std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(place));
  return values[place];
}

/// The median of each column over some rows.
Values median_of(const Matrix& matrix, const Rows& rows);
/// Each column's standard deviation.
Values spreads_of(const Matrix& matrix);

/// The step that visits at most `limit` of `count` items. It is odd, so that it does not fall in with pairs.
inline std::size_t stride_for(std::size_t count, std::size_t limit) {
  return count <= limit ? 1 : (count + limit - 1) / limit | 1;
}

float length_of(ValueView offset);

}  // namespace understudy::learner
