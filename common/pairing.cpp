#include "common/pairing.hpp"

#include <algorithm>
#include <cmath>

namespace understudy {
namespace {

/// The Hungarian method on a square table: rows join one at a time, each along the cheapest chain of swaps.
class Pairing {
 public:
  Pairing(std::size_t size, std::vector<double> costs)
      : size_(size),
        costs_(std::move(costs)),
        row_price_(size),
        column_price_(size + 1),
        row_of_(size + 1, size) {
    for (std::size_t row = 0; row < size; ++row) add(row);
  }

  std::size_t row_of(std::size_t column) const { return row_of_[column]; }

 private:
  void add(std::size_t newcomer) {
    const std::size_t none = size_;
    std::vector<double> slack(size_, INFINITY);
    std::vector<std::size_t> reached_from(size_, none);
    std::vector<bool> seen(size_ + 1);
    row_of_[none] = newcomer;
    std::size_t column = none;
    while (row_of_[column] != none) {
      seen[column] = true;
      const std::size_t row = row_of_[column];
      std::size_t next = none;
      for (std::size_t other = 0; other < size_; ++other) {
        if (seen[other]) continue;
        const double cost = costs_[row * size_ + other] - row_price_[row] - column_price_[other];
        if (cost < slack[other]) {
          slack[other] = cost;
          reached_from[other] = column;
        }
        if (next == none || slack[other] < slack[next]) next = other;
      }
      reprice(slack[next], seen, slack);
      column = next;
    }
    for (; column != none; column = reached_from[column]) row_of_[column] = row_of_[reached_from[column]];
  }

  void reprice(double change, const std::vector<bool>& seen, std::vector<double>& slack) {
    for (std::size_t column = 0; column <= size_; ++column) {
      if (seen[column]) {
        row_price_[row_of_[column]] += change;
        column_price_[column] -= change;
      } else {
        slack[column] -= change;
      }
    }
  }

  std::size_t size_;
  std::vector<double> costs_;
  std::vector<double> row_price_;
  std::vector<double> column_price_;
  std::vector<std::size_t> row_of_;  ///< The last is a stand-in column, where each newcomer starts.
};

}  // namespace

std::vector<std::optional<std::size_t>> best_pairing(
    std::size_t rows, std::size_t columns, const std::function<double(std::size_t, std::size_t)>& cost) {
  const std::size_t size = std::max(rows, columns);
  std::vector<double> costs(size * size);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) costs[row * size + column] = cost(row, column);
  }
  const Pairing pairing(size, std::move(costs));
  std::vector<std::optional<std::size_t>> column_of(rows);
  for (std::size_t column = 0; column < columns; ++column) {
    if (pairing.row_of(column) < rows) column_of[pairing.row_of(column)] = column;
  }
  return column_of;
}

}  // namespace understudy
