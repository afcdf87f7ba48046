#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace understudy {

/// Gives each row a column of its own, at the least total cost. With more rows than columns, some get none.
std::vector<std::optional<std::size_t>> best_pairing(
    std::size_t rows, std::size_t columns, const std::function<double(std::size_t, std::size_t)>& cost);

}  // namespace understudy
