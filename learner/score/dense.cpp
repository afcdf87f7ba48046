#include "learner/score/dense.hpp"

#include <cstring>

#include <Eigen/Core>

#include "learner/processor.hpp"

namespace understudy::learner {
namespace {

/// `Lanes` holds a few floats. Four rows are taken at once, and the last stands in for any that are missing.
template <class Lanes>
EIGEN_ALWAYS_INLINE void add_by(Strided left, std::size_t rows, std::size_t inner, const float* right,
                                std::size_t columns, float* sums) {
  constexpr std::size_t lanes = sizeof(Lanes) / sizeof(float);
  constexpr std::size_t at_once = 4;
  for (std::size_t row = 0; row < rows; row += at_once) {
    std::size_t taken[at_once];
    for (std::size_t part = 0; part < at_once; ++part) taken[part] = std::min(row + part, rows - 1);
    for (std::size_t first = 0; first < columns; first += 2 * lanes) {
      Lanes totals[2 * at_once];
      const auto place_of = [&](std::size_t total) {
        return sums + taken[total / 2] * columns + first + total % 2 * lanes;
      };
#pragma GCC unroll 8
      for (std::size_t total = 0; total < 2 * at_once; ++total)
        std::memcpy(static_cast<void*>(&totals[total]), place_of(total), sizeof(Lanes));
      for (std::size_t at = 0; at < inner; ++at) {
#pragma GCC unroll 8
        for (std::size_t total = 0; total < 2 * at_once; ++total) {
          Lanes some;
          std::memcpy(static_cast<void*>(&some), right + at * columns + first + total % 2 * lanes,
                      sizeof some);
          totals[total] += left.first[taken[total / 2] * left.row_step + at * left.column_step] * some;
        }
      }
#pragma GCC unroll 8
      for (std::size_t total = 0; total < 2 * at_once; ++total)
        std::memcpy(place_of(total), static_cast<void*>(&totals[total]), sizeof(Lanes));
    }
  }
}

#ifdef UNDERSTUDY_AVX2
[[gnu::target("avx2")]] void add_by_eights(Strided left, std::size_t rows, std::size_t inner,
                                           const float* right, std::size_t columns, float* sums) {
  using Eight [[gnu::vector_size(32)]] = float;
  add_by<Eight>(left, rows, inner, right, columns, sums);
}

[[gnu::target("avx512f")]] void add_by_sixteens(Strided left, std::size_t rows, std::size_t inner,
                                                const float* right, std::size_t columns, float* sums) {
  using Sixteen [[gnu::vector_size(64)]] = float;
  add_by<Sixteen>(left, rows, inner, right, columns, sums);
}
#endif

}  // namespace

void add_product(Strided left, std::size_t rows, std::size_t inner, const float* right, std::size_t columns,
                 float* sums) {
#ifdef UNDERSTUDY_AVX2
  if (__builtin_cpu_supports("avx512f")) return add_by_sixteens(left, rows, inner, right, columns, sums);
  if (__builtin_cpu_supports("avx2")) return add_by_eights(left, rows, inner, right, columns, sums);
#endif
  add_by<Eigen::Array4f>(left, rows, inner, right, columns, sums);
}

void Parameters::step(float rate, float decay) {
  float* const value = values.values().data();
  const float* const slope = gradient.values().data();
  float* const mean = first_moment.values().data();
  float* const square = second_moment.values().data();
  for (std::size_t at = 0, count = values.values().size(); at < count; ++at) {
    // The tiny terms keep idle weights' moments from becoming denormal, which is very slow.
    mean[at] += 0.1F * (slope[at] - mean[at]) + 1e-20F;
    square[at] += 0.001F * (slope[at] * slope[at] - square[at]) + 1e-20F;
    value[at] += rate * mean[at] / (std::sqrt(square[at]) + 1e-6F) - decay * value[at];
  }
}

}  // namespace understudy::learner
