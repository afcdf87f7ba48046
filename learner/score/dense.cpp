#include "learner/score/dense.hpp"

#include <array>
#include <bit>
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

/// Likewise, for one row. About half of a layer's units are at 0, and their weights need not be fetched.
template <class Lanes>
EIGEN_ALWAYS_INLINE void add_row_by(ValueView left, const float* right, std::size_t columns, float* sums) {
  constexpr std::size_t lanes = sizeof(Lanes) / sizeof(float);
  constexpr std::size_t block = 32;
  std::array<std::uint8_t, longest_row> live;
  std::size_t count = 0;
  for (std::size_t at = 0; at < left.size(); ++at) {
    live[count] = static_cast<std::uint8_t>(at);
    count += std::bit_cast<std::uint32_t>(left[at]) != 0 ? 1 : 0;
  }
  for (std::size_t first = 0; first < columns; first += block) {
    Lanes totals[block / lanes];
    for (std::size_t total = 0; total < block / lanes; ++total)
      std::memcpy(static_cast<void*>(&totals[total]), sums + first + total * lanes, sizeof(Lanes));
    for (const std::size_t at : std::span(live).first(count)) {
      for (std::size_t total = 0; total < block / lanes; ++total) {
        Lanes some;
        std::memcpy(static_cast<void*>(&some), right + at * columns + first + total * lanes, sizeof some);
        totals[total] += left[at] * some;
      }
    }
    for (std::size_t total = 0; total < block / lanes; ++total)
      std::memcpy(sums + first + total * lanes, static_cast<void*>(&totals[total]), sizeof(Lanes));
  }
}

#ifdef UNDERSTUDY_AVX2
using Eight [[gnu::vector_size(32)]] = float;
using Sixteen [[gnu::vector_size(64)]] = float;

[[gnu::target("avx512f"), gnu::flatten]] void by_sixteens(const auto& work) {
  work.template operator()<Sixteen>();
}
#endif

/// Calls `work<Lanes>()`, where `Lanes` holds as many floats as the processor can take at once, up to `most`.
template <std::size_t most>
void by_lanes(const auto& work) {
#ifdef UNDERSTUDY_AVX2
  if constexpr (most >= 16) {
    if (__builtin_cpu_supports("avx512f")) return by_sixteens(work);
  }
  if (__builtin_cpu_supports("avx2")) return with_avx2([&] { work.template operator()<Eight>(); });
#endif
  work.template operator()<Eigen::Array4f>();
}

}  // namespace

void add_product(Strided left, std::size_t rows, std::size_t inner, const float* right, std::size_t columns,
                 float* sums) {
  by_lanes<16>([&]<class Lanes>() { add_by<Lanes>(left, rows, inner, right, columns, sums); });
}

void add_product(ValueView left, const float* right, std::size_t columns, float* sums) {
  // This runs on a game's thread, and AVX-512 lowers some processors' clocks.
  by_lanes<8>([&]<class Lanes>() { add_row_by<Lanes>(left, right, columns, sums); });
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
