#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/work.hpp"
#include "datasets/table/numbers.hpp"

namespace understudy {

class Table;

/// One row of a Table, valid while it is being visited. Cells have no spaces around them.
class Row {
 public:
  Row(const Table& table, std::span<const std::string_view> cells, std::size_t line)
      : table_(table), cells_(cells), line_(line) {}

  std::string_view operator[](std::size_t column) const { return cells_[column]; }
  std::size_t line() const { return line_; }
  /// Nothing if the cell is missing. Refuses text, and numbers that could be read two ways.
  std::optional<double> number(std::size_t column) const;
  /// The cell with a number in one spelling (82.0 is "82"; 1,5 is "1.5"), and empty if it is missing.
  std::string value(std::size_t column) const;
  /// Throws a Refusal that names the file, the line, the column and the cell, followed by `cause`.
  [[noreturn]] void refuse(std::size_t column, const std::string& cause) const;

 private:
  const Table& table_;
  std::span<const std::string_view> cells_;
  std::size_t line_;
};

/// What the start of a table file says about the rest.
struct TableLayout {
  std::vector<std::string> columns;
  bool parquet = false;
  char separator = ',';
  std::size_t header_bytes = 0;  ///< Up to the first row of data.
  std::size_t header_lines = 0;
  DecimalMarks decimals;
};

/// A CSV, TSV or Parquet file, gzipped or not. Rows are streamed, so a table of any size takes little memory.
class Table {
 public:
  /// Reads the header.
  explicit Table(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const TableLayout& layout() const { return layout_; }
  /// A column with no heading has an empty name.
  const std::vector<std::string>& columns() const { return layout_.columns; }
  /// The column with this name; failing that, with this name in another case.
  std::optional<std::size_t> find(std::string_view name) const;
  /// "FILE: line 7", or "FILE: row 7" in Parquet.
  std::string place(std::size_t line) const;

  /// Visits every row that is not blank.
  void for_each_row(const std::function<void(const Row&)>& visit, const Progress& progress = {}) const;

 private:
  std::filesystem::path path_;
  TableLayout layout_;
};

}  // namespace understudy
