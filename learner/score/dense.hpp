#pragma once

#include "learner/score/matrix.hpp"

// The arithmetic of a network, which the runtime cannot leave to LibTorch. Every sum is taken in a
// fixed order, so that vector instructions change no result.
namespace understudy::learner {

/// Reads a matrix as it lies, or transposed.
struct Strided {
  const float* first;
  std::size_t row_step, column_step;
};

/// Adds `left` (rows by inner) times `right` (inner by columns) to `sums`. The columns are a multiple of 32.
void add_product(Strided left, std::size_t rows, std::size_t inner, const float* right, std::size_t columns,
                 float* sums);

inline constexpr std::size_t longest_row = 256;
/// The same for one row, of at most that many numbers.
void add_product(ValueView left, const float* right, std::size_t columns, float* sums);

/// Weights under AdamW. The gradient is negated, so that it points down the loss.
struct Parameters {
  Parameters(std::size_t rows, std::size_t columns)
      : values(rows, columns), gradient(values), first_moment(values), second_moment(values) {}

  void step(float rate, float decay);

  Matrix values, gradient, first_moment, second_moment;
};

}  // namespace understudy::learner
