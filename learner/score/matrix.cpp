#include "learner/score/matrix.hpp"

#include <numeric>

namespace understudy::learner {

Rows indices_below(std::size_t count) {
  Rows indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Rows top_k(Rows indices, ValueView values, std::size_t count) {
  std::ranges::stable_sort(indices, std::greater{}, [&](std::uint32_t index) { return values[index]; });
  indices.resize(std::min(indices.size(), count));
  return indices;
}

Values median_of(const Matrix& matrix, const Rows& rows) {
  Values median;
  Values column(rows.size());
  for (std::size_t part = 0; part < matrix.columns(); ++part) {
    std::ranges::transform(rows, column.begin(), [&](std::uint32_t row) { return matrix[row][part]; });
    median.push_back(nth_smallest(column, column.size() / 2));
  }
  return median;
}

Values spreads_of(const Matrix& matrix) {
  std::vector<double> sums(matrix.columns());
  std::vector<double> squares(matrix.columns());
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    for (std::size_t column = 0; column < sums.size(); ++column) {
      const double value = static_cast<double>(matrix[row][column]) - matrix[0][column];
      sums[column] += value;
      squares[column] += value * value;
    }
  }
  const auto count = static_cast<double>(std::max<std::size_t>(matrix.rows(), 1));
  Values spreads;
  for (std::size_t column = 0; column < sums.size(); ++column) {
    spreads.push_back(static_cast<float>(
        std::sqrt(std::max(0.0, squares[column] - sums[column] * sums[column] / count) / count)));
  }
  return spreads;
}

float length_of(ValueView offset) {
  return std::sqrt(std::inner_product(offset.begin(), offset.end(), offset.begin(), 0.0F));
}

}  // namespace understudy::learner
