#include "datasets/table/table.hpp"

#include <algorithm>
#include <set>

#include "datasets/refusal.hpp"
#include "datasets/table/formats.hpp"
#include "datasets/table/writing.hpp"
#include "datasets/text.hpp"

namespace understudy {

namespace {

/// Without the spaces around it, or the apostrophe that keeps a spreadsheet from running it.
std::string_view plain_cell(std::string_view cell, const TableLayout& layout) {
  cell = trimmed(cell);
  return !layout.parquet && cell.starts_with('\'') && looks_like_a_formula(cell) ? cell.substr(1) : cell;
}

}  // namespace

std::optional<double> Row::number(std::size_t column) const {
  const std::optional<Spelling> number = spelled_number(cells_[column]);
  if (!number) {
    if (means_missing(cells_[column])) return {};
    refuse(column, "is not a finite number; correct it");
  }
  if (!table_.layout().decimals.settle(*number)) {
    refuse(column, std::string("is ambiguous: its '") + number->mark +
                       "' could mark decimals or thousands; save the file with commas between columns, "
                       "decimal points and no thousands separators");
  }
  return number->value;
}

std::string Row::value(std::size_t column) const {
  const std::string_view cell = cells_[column];
  if (means_missing(cell)) return {};
  const std::optional<Spelling> number = spelled_number(cell);
  const bool respell = number && number->mark != 0 && table_.layout().decimals.settle(*number);
  return respell ? number_text(number->value) : std::string(cell);
}

void Row::refuse(std::size_t column, const std::string& cause) const {
  throw Refusal(table_.place(line_) + ", column " + in_quotes(table_.columns()[column]) + ": " +
                (cells_[column].empty() ? "the empty cell" : in_quotes(cells_[column])) + " " + cause);
}

Table::Table(std::filesystem::path path) : path_(std::move(path)) {
  layout_ = ByteStream(path_).read(4) == "PAR1" ? parquet_layout(path_) : csv_layout(path_);
  std::set<std::string_view> names;
  for (std::string& name : layout_.columns) {
    name = std::string(plain_cell(name, layout_));
    if (!name.empty() && !names.insert(name).second) {
      throw Refusal(path_.string() + ": two columns are headed " + in_quotes(name) +
                    "; give the table a header row in which every name differs");
    }
  }
}

std::optional<std::size_t> Table::find(std::string_view name) const {
  auto found = std::ranges::find(columns(), name);
  if (found == columns().end()) {
    found =
        std::ranges::find_if(columns(), [&](const auto& column) { return same_ignoring_case(column, name); });
  }
  if (found == columns().end()) return {};
  return found - columns().begin();
}

std::string Table::place(std::size_t line) const {
  return path_.string() + (layout_.parquet ? ": row " : ": line ") + std::to_string(line);
}

void Table::for_each_row(const std::function<void(const Row&)>& visit, const Progress& progress) const {
  const CellVisitor visit_cells = [&](std::span<std::string_view> cells, std::size_t line) {
    for (std::string_view& cell : cells) cell = plain_cell(cell, layout_);
    if (!std::ranges::all_of(cells, &std::string_view::empty)) visit(Row(*this, cells, line));
  };
  (layout_.parquet ? read_parquet : read_csv)(*this, visit_cells, progress);
}

}  // namespace understudy
