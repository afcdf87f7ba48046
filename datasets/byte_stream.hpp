#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <arrow/io/type_fwd.h>

namespace understudy {

/// A file's bytes, unpacked if it is gzipped.
class ByteStream {
 public:
  explicit ByteStream(std::filesystem::path path);

  /// Fewer than `count` only at the end.
  std::string read(std::size_t count);
  std::string read_rest();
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
