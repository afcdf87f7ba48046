#pragma once

#include <memory>

#include <arrow/io/type_fwd.h>

#include "datasets/table/table.hpp"

// The file formats behind Table.
namespace understudy {

/// A file's bytes, unpacked if it is gzipped.
class ByteStream {
 public:
  explicit ByteStream(std::filesystem::path path);

  /// Fewer than `count` only at the end.
  std::string read(std::size_t count);
  double share_read() const;
  /// The whole content, for random access. Call it in place of `read`.
  std::shared_ptr<arrow::io::RandomAccessFile> whole();

 private:
  std::filesystem::path path_;
  std::shared_ptr<arrow::io::RandomAccessFile> file_;
  std::shared_ptr<arrow::io::InputStream> content_;
};

using CellVisitor = std::function<void(std::span<std::string_view> cells, std::size_t line)>;

TableLayout csv_layout(const std::filesystem::path& path);
void read_csv(const Table& table, const CellVisitor& visit, const Progress& progress);

TableLayout parquet_layout(const std::filesystem::path& path);
void read_parquet(const Table& table, const CellVisitor& visit, const Progress& progress);

}  // namespace understudy
