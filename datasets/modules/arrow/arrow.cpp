// Parquet, and Arrow's own files. Numbers become their shortest exact text, so that every format takes one
// path from here.
#include <cmath>

#include <arrow/array/array_binary.h>
#include <arrow/array/array_nested.h>
#include <arrow/array/array_primitive.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/compute/cast.h>
#include <arrow/extension_type.h>
#include <arrow/io/api.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>
#include <arrow/table.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>
#include <parquet/file_reader.h>

#include "common/refusal.hpp"
#include "datasets/modules/modules.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;
using Texts = std::shared_ptr<arrow::StringArray>;

/// Arrow's default pool sets a gigabyte aside, which counts against a cap on memory.
arrow::MemoryPool* reading_pool() {
  return arrow::system_memory_pool();
}

bool has_text(const arrow::DataType& type) {
  if (type.id() == arrow::Type::EXTENSION)
    return has_text(*static_cast<const arrow::ExtensionType&>(type).storage_type());
  if (!arrow::is_list(type.id())) return arrow::compute::CanCast(type, *arrow::utf8());
  // Minari keeps a picture as a long list of bytes.
  const bool picture = type.id() == arrow::Type::FIXED_SIZE_LIST &&
                       type.field(0)->type()->id() == arrow::Type::UINT8 &&
                       static_cast<const arrow::FixedSizeListType&>(type).list_size() >= 1024;
  return !picture && has_text(*type.field(0)->type());
}

bool has_integers(const arrow::DataType& type) {
  return arrow::is_list(type.id()) ? has_integers(*type.field(0)->type()) : arrow::is_integer(type.id());
}

/// A struct gives a column for each of its fields.
void add_headings(const arrow::FieldVector& fields, const std::string& prefix, TableLayout& layout) {
  for (const auto& field : fields) {
    if (field->type()->id() == arrow::Type::STRUCT) {
      add_headings(field->type()->fields(), prefix + field->name() + ".", layout);
      continue;
    }
    if (!has_text(*field->type()))
      layout.unread[layout.columns.size()] = "holds " + field->type()->ToString();
    if (has_integers(*field->type())) layout.integers.insert(layout.columns.size());
    layout.columns.push_back(prefix + field->name());
  }
}

class ArrowFile {
 public:
  explicit ArrowFile(const fs::path& path) : path_(path) {
    if (ByteStream(path).read(4) != "PAR1") {
      auto options = arrow::ipc::IpcReadOptions::Defaults();
      options.memory_pool = reading_pool();
      options.use_threads = false;
      own_ = checked(arrow::ipc::RecordBatchFileReader::Open(opened(), options));
      schema = own_->schema();
      return;
    }
    parquet::ReaderProperties pages;
    pages.set_page_checksum_verification(true);
    parquet::ArrowReaderProperties batches;
    batches.set_pre_buffer(false);
    batches.set_batch_size(4096);
    parquet::arrow::FileReaderBuilder builder;
    check(builder.Open(opened(), pages));
    parquet_ = checked(builder.properties(batches)->Build());
    check(parquet_->GetSchema(&schema));
  }

  void read(const CellSink& sink) {
    if (own_) {
      for (int at = 0, count = own_->num_record_batches(); at < count; ++at) {
        read(*checked(own_->ReadRecordBatch(at)), sink);
        if (sink.progress) sink.progress((at + 1.0) / count);
      }
      return;
    }
    const auto rows = static_cast<double>(parquet_->parquet_reader()->metadata()->num_rows());
    const auto batches = checked(parquet_->GetRecordBatchReader());
    while (const auto batch = checked(batches->Next())) {
      read(*batch, sink);
      if (sink.progress) sink.progress(static_cast<double>(line_) / rows);
    }
  }

  std::shared_ptr<arrow::Schema> schema;

 private:
  void check(const arrow::Status& status) const {
    if (!status.ok()) refuse_damaged(path_, trimmed(status.message()));
  }

  std::shared_ptr<arrow::io::RandomAccessFile> opened() const {
    ByteStream stream(path_);
    if (!stream.gzipped()) return checked(arrow::io::ReadableFile::Open(path_.string(), reading_pool()));
    return std::make_shared<arrow::io::BufferReader>(arrow::Buffer::FromString(stream.read_rest()));
  }

  template <class T>
  T checked(arrow::Result<T> result) const {
    check(result.status());
    return *std::move(result);
  }

  void read(const arrow::RecordBatch& batch, const CellSink& sink) {
    check(batch.ValidateFull());
    std::vector<Texts> columns;
    add_texts(batch.columns(), columns);
    std::vector<std::string_view> cells(columns.size());
    for (std::int64_t row = 0; row < batch.num_rows() && !cells.empty(); ++row) {
      for (std::size_t at = 0; at < cells.size(); ++at) cells[at] = cell_of(columns[at], row);
      sink.visit(cells, ++line_, false);
    }
  }

  static std::string_view cell_of(const Texts& texts, std::int64_t row) {
    return !texts || texts->IsNull(row) ? "" : texts->GetView(row);
  }

  void add_texts(const arrow::ArrayVector& arrays, std::vector<Texts>& columns) const {
    for (const auto& array : arrays) {
      if (array->type_id() == arrow::Type::STRUCT) {
        add_texts(checked(static_cast<const arrow::StructArray&>(*array).Flatten()), columns);
      } else {
        columns.push_back(has_text(*array->type()) ? texts_of(*array) : nullptr);
      }
    }
  }

  Texts built(const arrow::Array& array, const std::function<std::string(std::int64_t)>& text_at) const {
    arrow::StringBuilder builder(reading_pool());
    for (std::int64_t row = 0; row < array.length(); ++row)
      check(builder.Append(array.IsNull(row) ? "" : text_at(row)));
    return std::static_pointer_cast<arrow::StringArray>(checked(builder.Finish()));
  }

  template <class Lists>
  Texts joined(const arrow::Array& array) const {
    const auto& lists = static_cast<const Lists&>(array);
    const Texts items = texts_of(*lists.values());
    return built(lists, [&](std::int64_t row) {
      std::string text = "[";
      for (std::int64_t at = 0; at < lists.value_length(row); ++at) {
        const std::string_view item = cell_of(items, lists.value_offset(row) + at);
        text.append(at > 0 ? "," : "").append(item.empty() ? "null" : item);
      }
      return text + "]";
    });
  }

  /// Null for bytes that are not text, such as pictures.
  Texts texts_of(const arrow::Array& array) const {
    switch (array.type_id()) {
      case arrow::Type::EXTENSION:
        return texts_of(*static_cast<const arrow::ExtensionArray&>(array).storage());
      case arrow::Type::LIST:
        return joined<arrow::ListArray>(array);
      case arrow::Type::LARGE_LIST:
        return joined<arrow::LargeListArray>(array);
      case arrow::Type::FIXED_SIZE_LIST:
        return joined<arrow::FixedSizeListArray>(array);
      case arrow::Type::DURATION: {
        const double in_a_second =
            std::pow(1000, static_cast<int>(static_cast<const arrow::DurationType&>(*array.type()).unit()));
        return built(array, [&](std::int64_t row) {
          return number_text(static_cast<double>(static_cast<const arrow::DurationArray&>(array).Value(row)) /
                             in_a_second);
        });
      }
      case arrow::Type::TIMESTAMP: {
        // It is stored in UTC, and showing it in its zone would need the system's list of zones.
        const auto& type = static_cast<const arrow::TimestampType&>(*array.type());
        if (!type.timezone().empty()) return texts_of(*checked(array.View(arrow::timestamp(type.unit()))));
        break;
      }
      default:
        break;
    }
    const auto cast = arrow::compute::Cast(array, arrow::utf8());
    if (!cast.ok() &&
        (arrow::is_base_binary_like(array.type_id()) || arrow::is_fixed_size_binary(array.type_id())))
      return nullptr;
    return std::static_pointer_cast<arrow::StringArray>(checked(cast));
  }

  const fs::path& path_;
  std::unique_ptr<parquet::arrow::FileReader> parquet_;
  std::shared_ptr<arrow::ipc::RecordBatchFileReader> own_;
  std::size_t line_ = 0;
};

TableLayout arrow_layout(const fs::path& path) {
  TableLayout layout{.format = TableLayout::Format::arrow};
  add_headings(ArrowFile(path).schema->fields(), "", layout);
  return layout;
}

void read_arrow(const Table& table, const CellSink& sink) {
  if (arrow_layout(table.path()).columns.size() != table.own_columns())
    throw Refusal(table.path().string() + ": it changed while it was read");
  ArrowFile(table.path()).read(sink);
}

template <class Cell>
arrow::Result<std::shared_ptr<arrow::Array>> array_of(const std::vector<Cell>& cells) {
  constexpr bool texts = std::is_same_v<Cell, TableColumn::Texts::value_type>;
  typename arrow::CTypeTraits<std::conditional_t<texts, std::string, Cell>>::BuilderType builder;
  for (const Cell& cell : cells) {
    if constexpr (texts) {
      ARROW_RETURN_NOT_OK(cell ? builder.Append(*cell) : builder.AppendNull());
    } else {
      ARROW_RETURN_NOT_OK(std::isnan(static_cast<double>(cell)) ? builder.AppendNull()
                                                                : builder.Append(cell));
    }
  }
  return builder.Finish();
}

Status write_parquet(const std::vector<TableColumn>& columns, const fs::path& path) {
  const arrow::Status written = [&] {
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const TableColumn& column : columns) {
      ARROW_ASSIGN_OR_RAISE(arrays.emplace_back(),
                            std::visit([](const auto& cells) { return array_of(cells); }, column.cells));
      fields.push_back(arrow::field(column.name, arrays.back()->type()));
    }
    const auto table = arrow::Table::Make(arrow::schema(fields), arrays);
    ARROW_ASSIGN_OR_RAISE(const auto file, arrow::io::FileOutputStream::Open(path.string()));
    ARROW_RETURN_NOT_OK(parquet::arrow::WriteTable(*table, arrow::default_memory_pool(), file));
    return file->Close();
  }();
  return written.ok() ? Status{} : Error{written.ToString()};
}

}  // namespace

extern "C" const ArrowModule* understudy_module() {
  static constexpr ArrowModule offered{arrow_layout, read_arrow, write_parquet};
  return &offered;
}

}  // namespace understudy
