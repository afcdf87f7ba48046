#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "core/file.hpp"
#include "core/work.hpp"

namespace understudy {

[[noreturn]] void refuse_damaged(const std::filesystem::path& path, std::string_view cause);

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

 private:
  struct Inflater;

  std::string read_stored(std::size_t count);

  std::filesystem::path path_;
  StdioFile file_;
  std::size_t size_ = 0;  ///< As stored, when it was opened.
  std::shared_ptr<Inflater> inflater_;
  bool between_streams_ = false;
  std::string packed_;  ///< Read from the file, and not yet unpacked.
  bool exhausted_ = false;
};

}  // namespace understudy
