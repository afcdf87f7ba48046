#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/work.hpp"
#include "datasets/table/cells.hpp"

namespace understudy {

class Table;

/// One row of a Table, valid while it is being visited. Cells have no spaces around them.
class Row {
 public:
  Row(const Table& table, std::span<const std::string_view> cells, std::size_t line)
      : table_(table), cells_(cells), line_(line) {}

  const Table& table() const { return table_; }
  std::string_view operator[](std::size_t column) const { return cells_[column]; }
  std::size_t line() const { return line_; }
  /// Nothing if the cell is missing. Refuses text, and numbers that could be read two ways.
  std::optional<double> number(std::size_t column) const;
  /// The cell with a number in one spelling (82.0 is "82"; 1,5 is "1.5"), and empty if it is missing.
  std::string value(std::size_t column) const;
  /// The same two for a column that the table may lack, whose cells are then missing.
  std::optional<double> number(std::optional<std::size_t> at) const {
    return at ? number(*at) : std::nullopt;
  }
  std::string value(std::optional<std::size_t> at) const { return at ? value(*at) : ""; }
  /// Throws a Refusal that names the file, the line, the column and the cell, followed by `cause`.
  [[noreturn]] void refuse(std::size_t column, const std::string& cause) const;

  std::size_t section = 0;  ///< How often the header has come again, as when a log is added to.
  bool unended = false;     ///< The file stops in this row, so its last cell may be cut short.

 private:
  const Table& table_;
  std::span<const std::string_view> cells_;
  std::size_t line_;
};

/// What the start of a table file says about the rest.
struct TableLayout {
  enum class Format : std::uint8_t { csv, spaced, json_lines, arrow, numpy };

  std::vector<std::string> columns;
  Format format = Format::csv;
  char separator = ',';
  bool headed = true;            ///< Otherwise the columns are column_1, column_2 and so on.
  std::size_t header_bytes = 0;  ///< Up to the first row of data.
  std::size_t header_lines = 0;
  DecimalMarks decimals;
  std::map<std::size_t, std::string> unread;  ///< Columns whose cells stay empty, with what they hold.
  std::set<std::size_t> integers;             ///< Columns that Arrow stores as those, or as lists of them.
};

using RowVisitor = std::function<void(const Row&)>;
using CutVisitor = std::function<void(std::size_t line)>;

/// A CSV, TSV, JSON Lines, Parquet, Arrow or NumPy file, gzipped or not. Rows are streamed, so that any but
/// the last takes little memory.
class Table {
 public:
  /// The columns that a list of numbers is spread over.
  struct Items {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  /// Reads the header.
  explicit Table(std::filesystem::path path);
  /// The same table, with more columns at its end: `state[0]` and `state[1]`, if `state` holds lists of two
  /// numbers. A list of one becomes that number, where it stands.
  Table with_lists_spread() const;

  const std::filesystem::path& path() const { return path_; }
  const TableLayout& layout() const { return layout_; }
  /// A column with no heading has an empty name.
  const std::vector<std::string>& columns() const { return layout_.columns; }
  /// How many of those are the file's own.
  std::size_t own_columns() const { return own_columns_; }
  /// None, unless the column is spread.
  Items items(std::size_t column) const;
  /// The column with this name; failing that, with this name in another case. With no header, its number.
  std::optional<std::size_t> find(std::string_view name) const;
  /// "FILE: line 7", or "FILE: row 7" if it is not text.
  std::string place(std::size_t line) const;

  /// Visits every row that is not blank. If the file stops part of the way through a row, that is refused,
  /// unless there is `cut` to tell.
  void for_each_row(const RowVisitor& visit, const Progress& progress = {}, const CutVisitor& cut = {}) const;

 private:
  void spread(std::vector<std::string_view>& cells) const;

  std::filesystem::path path_;
  TableLayout layout_;
  std::size_t own_columns_ = 0;
  std::map<std::size_t, Items> lists_;
};

}  // namespace understudy
