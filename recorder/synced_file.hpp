#pragma once

#include <mutex>

#include "core/file.hpp"

namespace understudy {

/// A file that is added to without waiting for the disk. One thread syncs all of them twice a second, and
/// they are synced once more before a `fork` and when the program ends. Any thread may call it.
class SyncedFile {
 public:
  static Result<std::shared_ptr<SyncedFile>> make(std::filesystem::path path, StdioFile file);

  /// Once anything has failed, these report it.
  Status append(std::string_view bytes);
  Status sync();
  /// Syncs it first. Its owner must call this.
  void close();

 private:
  friend class Syncer;

  /// The caller holds `disk_mutex_`.
  Status write();

  std::filesystem::path path_;
  std::mutex disk_mutex_;
  StdioFile file_;
  std::string writing_;  ///< It trades places with the queue, so that neither has to grow again.

  std::mutex queue_mutex_;
  std::string queue_;
  Status health_;
};

}  // namespace understudy
