#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <arrow/io/type_fwd.h>

#include "core/work.hpp"

namespace understudy {

/// A file's bytes, unpacked if it is gzipped.
class ByteStream {
 public:
  explicit ByteStream(std::filesystem::path path);

  /// Fewer than `count` only at the end.
  std::string read(std::size_t count);
  /// Refuses as soon as it has read more than the limit.
  std::string read_rest(std::size_t megabytes = 16'000);
  /// Visits each line that is not blank, without the spaces around it. Lines are numbered from 1.
  void for_each_line(const std::function<void(std::string_view, std::size_t)>& visit,
                     const Progress& progress);
  bool gzipped() const;
  double share_read() const;
  /// The whole content, for random access. Call it in place of `read`.
  std::shared_ptr<arrow::io::RandomAccessFile> whole();

 private:
  std::filesystem::path path_;
  std::shared_ptr<arrow::io::RandomAccessFile> file_;
  std::shared_ptr<arrow::io::InputStream> content_;
};

}  // namespace understudy
