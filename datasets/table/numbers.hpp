#pragma once

#include <optional>
#include <string_view>

namespace understudy {

/// A cell read as a number, with a decimal point or a decimal comma.
struct Spelling {
  double value = 0;
  char mark = 0;          ///< The decimal mark that it was read with; 0 if it has none.
  bool doubtful = false;  ///< The mark might as well separate thousands, as in 1,234.
};

std::optional<Spelling> spelled_number(std::string_view cell);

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

}  // namespace understudy
