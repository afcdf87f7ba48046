#include "common/pairing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <catch2/catch_test_macros.hpp>

#include "core/random.hpp"

namespace understudy {
namespace {

TEST_CASE("the best pairing costs what the best of all pairings does") {
  Random random(5);
  for (int round = 0; round < 100; ++round) {
    const std::size_t rows = random.below(6);
    const std::size_t columns = random.below(6);
    std::vector<double> table(rows * columns);
    for (double& entry : table) entry = std::round(random.uniform(-5, 20));
    const auto cost = [&](std::size_t row, std::size_t column) {
      return column < columns ? table[row * columns + column] : 0;
    };

    std::vector<std::size_t> order(std::max(rows, columns));
    std::iota(order.begin(), order.end(), 0);
    double least = INFINITY;
    for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
      double total = 0;
      for (std::size_t row = 0; row < rows; ++row) total += cost(row, order[row]);
      least = std::min(least, total);
    }

    const auto pairs = best_pairing(rows, columns, cost);
    double total = 0;
    for (std::size_t row = 0; row < rows; ++row) total += cost(row, pairs[row].value_or(columns));
    CHECK(total == least);
    CHECK(rows - std::ranges::count(pairs, std::optional<std::size_t>()) == std::min(rows, columns));
  }
}

}  // namespace
}  // namespace understudy
