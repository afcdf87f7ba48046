#include <deque>

#include <arrow/array/array_binary.h>
#include <arrow/compute/cast.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/file_reader.h>

#include "datasets/refusal.hpp"
#include "datasets/table/formats.hpp"
#include "datasets/text.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

void check(const arrow::Status& status, const fs::path& path) {
  if (status.ok()) return;
  throw Refusal(path.string() + ": the Parquet file is damaged or cut short (" +
                std::string(trimmed(status.message())) + "); copy or download it again");
}

template <class T>
T checked(arrow::Result<T> result, const fs::path& path) {
  check(result.status(), path);
  return *std::move(result);
}

std::unique_ptr<parquet::arrow::FileReader> open(const fs::path& path) {
  parquet::ReaderProperties pages;
  pages.set_page_checksum_verification(true);
  parquet::ArrowReaderProperties batches;
  batches.set_pre_buffer(false);
  parquet::arrow::FileReaderBuilder builder;
  check(builder.Open(ByteStream(path).whole(), pages), path);
  return checked(builder.properties(batches)->Build(), path);
}

}  // namespace

TableLayout parquet_layout(const fs::path& path) {
  std::shared_ptr<arrow::Schema> schema;
  check(open(path)->GetSchema(&schema), path);
  for (const auto& field : schema->fields()) {
    if (!arrow::compute::CanCast(*field->type(), *arrow::utf8())) {
      throw Refusal(path.string() + ": column " + in_quotes(field->name()) + " holds " +
                    field->type()->ToString() + "; give each number or text a column of its own");
    }
  }
  return {.columns = schema->field_names(), .parquet = true};
}

void read_parquet(const Table& table, const CellVisitor& visit, const Progress& progress) {
  const fs::path& path = table.path();
  const auto file = open(path);
  const auto rows = static_cast<double>(file->parquet_reader()->metadata()->num_rows());
  const auto batches = checked(file->GetRecordBatchReader(), path);
  std::vector<std::string_view> cells(table.columns().size());
  std::size_t line = 0;
  while (const auto batch = checked(batches->Next(), path)) {
    check(batch->ValidateFull(), path);
    // Numbers become their shortest exact text, so that every format takes one path from here.
    std::deque<arrow::StringArray> columns;
    for (const auto& column : batch->columns()) {
      columns.emplace_back(checked(arrow::compute::Cast(*column, arrow::utf8()), path)->data());
    }
    for (std::int64_t row = 0; row < batch->num_rows(); ++row) {
      for (std::size_t column = 0; column < cells.size(); ++column) {
        cells[column] = columns.at(column).IsNull(row) ? "" : columns[column].GetView(row);
      }
      visit(cells, ++line);
    }
    if (progress) progress(static_cast<double>(line) / rows);
  }
}

}  // namespace understudy
