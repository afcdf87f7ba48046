#include "datasets/table/writing.hpp"

#include <cmath>

#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/csv/writer.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <parquet/arrow/writer.h>

#include "common/text.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

std::string as_text(const std::string& text, bool for_spreadsheets) {
  return for_spreadsheets && looks_like_a_formula(text) ? "'" + text : text;
}

template <class Cell>
arrow::Result<std::shared_ptr<arrow::Array>> array_of(const std::vector<Cell>& cells, bool for_spreadsheets) {
  constexpr bool texts = std::is_same_v<Cell, TableColumn::Texts::value_type>;
  typename arrow::CTypeTraits<std::conditional_t<texts, std::string, Cell>>::BuilderType builder;
  for (const Cell& cell : cells) {
    if constexpr (texts) {
      ARROW_RETURN_NOT_OK(cell ? builder.Append(as_text(*cell, for_spreadsheets)) : builder.AppendNull());
    } else {
      ARROW_RETURN_NOT_OK(std::isnan(static_cast<double>(cell)) ? builder.AppendNull()
                                                                : builder.Append(cell));
    }
  }
  return builder.Finish();
}

arrow::Status write(const std::vector<TableColumn>& columns, const fs::path& path, bool csv) {
  arrow::FieldVector fields;
  arrow::ArrayVector arrays;
  for (const TableColumn& column : columns) {
    ARROW_ASSIGN_OR_RAISE(arrays.emplace_back(),
                          std::visit([&](const auto& cells) { return array_of(cells, csv); }, column.cells));
    fields.push_back(arrow::field(as_text(column.name, csv), arrays.back()->type()));
  }
  const auto table = arrow::Table::Make(arrow::schema(fields), arrays);
  ARROW_ASSIGN_OR_RAISE(const auto file, arrow::io::FileOutputStream::Open(path.string()));
  ARROW_RETURN_NOT_OK(csv ? arrow::csv::WriteCSV(*table, arrow::csv::WriteOptions::Defaults(), file.get())
                          : parquet::arrow::WriteTable(*table, arrow::default_memory_pool(), file));
  return file->Close();
}

Status outcome_of(const arrow::Status& status) {
  return status.ok() ? Status{} : Error{status.ToString()};
}

}  // namespace

Status write_csv(const std::vector<TableColumn>& columns, const fs::path& path) {
  return outcome_of(write(columns, path, true));
}

Status write_parquet(const std::vector<TableColumn>& columns, const fs::path& path) {
  return outcome_of(write(columns, path, false));
}

bool looks_like_a_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos && !parse_number(text);
}

}  // namespace understudy
