#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include <arrow/io/type_fwd.h>
#include <arrow/type_fwd.h>

#include "core/work.hpp"

namespace arrow::util {
class Decompressor;
}

namespace understudy {

/// For Arrow's readers. Its default pool sets a gigabyte aside, which counts against a cap on memory.
arrow::MemoryPool* reading_pool();

/// A file's bytes, unpacked if it is gzipped.
class ByteStream {
 public:
  explicit ByteStream(std::filesystem::path path);

  /// Fewer than `count` only at the end.
  std::string read(std::size_t count);
  /// The whole content, in place of `read`. Refuses more than the limit, or a gzipped file of over 1,000 MB,
  /// before it holds any.
  std::string read_rest(std::size_t megabytes = SIZE_MAX >> 20);
  /// Visits each line that is not blank, without the spaces around it. Lines are numbered from 1.
  void for_each_line(const std::function<void(std::string_view, std::size_t)>& visit,
                     const Progress& progress, std::size_t line_megabytes = 1);
  /// While a line is visited: the file stops there, with no line break.
  bool exhausted() const { return exhausted_; }
  bool gzipped() const { return inflater_ != nullptr; }
  double share_read() const;
  /// The whole content, for random access. Call it in place of `read`.
  std::shared_ptr<arrow::io::RandomAccessFile> whole();

 private:
  std::filesystem::path path_;
  std::shared_ptr<arrow::io::RandomAccessFile> file_;
  /// Arrow's gzip stream would unpack a megabyte to give the first few bytes.
  std::shared_ptr<arrow::util::Decompressor> inflater_;
  std::string packed_;  ///< Read from the file, and not yet unpacked.
  bool exhausted_ = false;
};

}  // namespace understudy
