#include "datasets/table/writing.hpp"

#include <cmath>
#include <fstream>

#include "common/text.hpp"
#include "core/file.hpp"
#include "datasets/table/cells.hpp"

namespace understudy {
namespace {

std::string csv_cell(const std::optional<std::string>& text) {
  if (!text) return "";
  std::string cell = looks_like_a_formula(*text) ? "\"'" : "\"";
  for (const char letter : *text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string csv_cell(bool flag) {
  return flag ? "true" : "false";
}

template <class Number>
  requires std::is_arithmetic_v<Number>
std::string csv_cell(Number number) {
  return std::isnan(static_cast<double>(number)) ? "" : shortest_text(number);
}

}  // namespace

Status write_csv(const std::vector<TableColumn>& columns, const std::filesystem::path& path) {
  std::ofstream file(path, std::ios::binary);
  const auto write_row = [&](const auto& cell_of) {
    for (const TableColumn& column : columns)
      file << cell_of(column) << (&column == &columns.back() ? '\n' : ',');
  };
  write_row([](const TableColumn& column) { return csv_cell(column.name); });
  const std::size_t rows = std::visit([](const auto& cells) { return cells.size(); }, columns.at(0).cells);
  for (std::size_t row = 0; row < rows; ++row) {
    write_row([&](const TableColumn& column) {
      return std::visit([&](const auto& cells) { return csv_cell(cells[row]); }, column.cells);
    });
  }
  file.close();
  return file ? Status{} : file_error(path, "write");
}

bool looks_like_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos && !parse_number(text);
}

}  // namespace understudy
