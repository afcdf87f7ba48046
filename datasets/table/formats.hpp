#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "datasets/byte_stream.hpp"
#include "datasets/table/table.hpp"

// The file formats behind Table.
namespace understudy {

/// Room for the largest situation and action, and bookkeeping.
inline constexpr std::size_t most_columns = 250'000;
inline constexpr std::size_t most_row_megabytes = 16;

struct CellSink {
  /// A row is `unended` if the file stops with no line break after it.
  std::function<void(std::span<std::string_view> cells, std::size_t line, bool unended)> visit;
  /// Takes an unended row that is not whole. Without it, that row is refused.
  CutVisitor cut;
  Progress progress;
};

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

TableLayout csv_layout(const std::filesystem::path& path);
void read_csv(const Table& table, const CellSink& sink);

/// The cells of a line that has spaces between them.
std::vector<std::string_view> spaced_cells(std::string_view line);
void read_spaced(const Table& table, const CellSink& sink);

TableLayout json_lines_layout(const std::filesystem::path& path);
void read_json_lines(const Table& table, const CellSink& sink);

TableLayout numpy_layout(const std::filesystem::path& path);
void read_numpy(const Table& table, const CellSink& sink);

}  // namespace understudy
