#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace understudy {

/// Splits CSV text by RFC 4180. As in spreadsheets, a quote counts only at the start of a cell, and a row may
/// end in CR, LF or both.
class CsvRow {
 public:
  explicit CsvRow(char separator) : separator_(separator) {}

  /// Splits the row at the front, and gives its length with its line break, or 0 if the text stops first.
  std::size_t take(std::string_view text);

  std::size_t width = 0;
  std::vector<std::string_view> cells;  ///< Up to `most_columns` of them, valid until the next row.

 private:
  std::string_view unquoted(std::string_view inside, std::string_view after);

  char separator_;
  std::deque<std::string> rewritten_;
};

}  // namespace understudy
