#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace understudy {

/// The numbers in a cell such as "[1, 2]", "[[1. 2.]]", "(1, True)" or "array([1, 2], dtype=float32)", as
/// Python, NumPy and engines print them. Nothing if it is no such list.
std::optional<std::vector<std::string_view>> items_of(std::string_view cell);

}  // namespace understudy
