#pragma once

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
