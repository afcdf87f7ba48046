#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace understudy {

/// A cell read as a number, with a decimal point or a decimal comma.
struct Spelling {
  double value = 0;
  char mark = 0;          ///< The decimal mark that it was read with; 0 if it has none.
  bool doubtful = false;  ///< The mark might as well separate thousands, as in 1,234.
};

std::optional<Spelling> spelled_number(std::string_view cell);

/// The shortest text that reads back as the same number of this type.
template <class Number>
std::string shortest_text(Number number) {
  std::array<char, 32> text{};
  char* const end = text.data() + text.size();
  if constexpr (std::is_floating_point_v<Number>) {
    // People would rather read 0.0009 than 9e-04.
    if (std::abs(number) >= 1e-6 && std::abs(number) < 1e7)
      return {text.data(), std::to_chars(text.data(), end, number, std::chars_format::fixed).ptr};
  }
  return {text.data(), std::to_chars(text.data(), end, number).ptr};
}

/// Empty, or one of the words that tools write for a missing number, such as NA.
bool means_missing(std::string_view cell);

/// The marks that a file is known to use for decimals.
struct DecimalMarks {
  bool point = true;
  bool comma = false;

  bool settle(const Spelling& number) const {
    return !number.doubtful || (number.mark == '.' ? point : comma);
  }
};

/// The numbers in a cell such as "[1, 2]", "[[1. 2.]]", "(1, True)" or "array([1, 2], dtype=float32)", as
/// Python, NumPy and engines print them. Nothing if it is no such list.
std::optional<std::vector<std::string_view>> items_of(std::string_view cell);

}  // namespace understudy
