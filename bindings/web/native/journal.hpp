#pragma once

#include "recorder/journal.hpp"

// Journals as bytes. They pass through files in Emscripten's memory, so that the format has one reader and
// one writer.
namespace understudy::web {

class MemoryJournal {
 public:
  /// Goes on from the `earlier` bytes, if there are any.
  static Result<std::shared_ptr<MemoryJournal>> open(const Schema& schema, std::string_view earlier);
  ~MemoryJournal();

  Journal& journal() { return *journal_; }
  Result<std::string> to_bytes();

 private:
  std::filesystem::path path_;
  std::unique_ptr<Journal> journal_;
};

/// All their episodes, with sensors matched by name.
Result<Recording> read_journals(const std::vector<std::string>& journals);

}  // namespace understudy::web
