#pragma once

#include "recorder/journal_records.hpp"

namespace understudy {

/// Reads the records that are added to a journal while a game writes it. It takes no lock, and has the file
/// open only during `read`. The journal may be missing, cut short or replaced at any time.
class JournalFollower {
 public:
  struct News {
    bool replaced = false;  ///< What was read before is no longer the start of the file.
    bool more = false;      ///< It stopped at `most_bytes`.
    std::vector<JournalEntry> entries;
  };

  explicit JournalFollower(std::filesystem::path path) : path_(std::move(path)) {}

  /// Goes on from the last whole record, for about so many bytes.
  News read(std::size_t most_bytes);

  // As of the last `read`.
  bool exists = false;
  Status health;                     ///< Why it can read no further, until the file changes.
  std::optional<Recording> outline;  ///< The schema and labels, once the header is whole.
  std::uint64_t whole_bytes = 0;
  std::uint64_t torn_bytes = 0;  ///< After those, of a record that is being written or never will be.
  std::filesystem::file_time_type written;

 private:
  Status read(std::uint64_t size, std::size_t most_bytes, News& news);

  std::filesystem::path path_;
  std::optional<std::uint64_t> finished_size_;  ///< The file had nothing more to give at this size.
  std::string first_bytes_, last_bytes_;        ///< Of what was read, to know the file again.
  std::size_t episodes_begun_ = 0;
};

}  // namespace understudy
