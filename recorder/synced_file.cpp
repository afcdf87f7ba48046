#include "recorder/synced_file.hpp"

#include <chrono>
#include <condition_variable>
#include <list>
#include <tuple>

#include "core/thread.hpp"

namespace understudy {

/// Knows every open file, and has a thread for as long as there is one.
class Syncer {
 public:
  Syncer() {
    struct AtExit {
      ~AtExit() { get().at_exit(); }
    };
    static const AtExit at_exit;
    on_fork([] { get().before_fork(); }, [] { get().after_fork(false); }, [] { get().after_fork(true); });
  }

  static Syncer& get() { return immortal<Syncer>(); }

  /// False if the system has no thread to give.
  bool add(const std::shared_ptr<SyncedFile>& file) {
    const std::scoped_lock lock(mutex_);
    if (has_threads && !timer_) {
      auto timer = std::make_unique<Timer>();
      if (!timer->thread.start([this, &own = *timer] { keep_syncing(own); })) return false;
      timer_ = std::move(timer);
    }
    files_.push_back(file);
    return true;
  }

  void remove(const SyncedFile& file) {
    std::unique_lock lock(mutex_);
    files_.remove_if([&](const auto& each) { return each.get() == &file; });
    if (files_.empty()) stop(lock);
  }

 private:
  struct Timer {
    std::condition_variable alarm;
    bool stopped = false;
    Thread thread;
  };

  void keep_syncing(Timer& timer) {
    constexpr auto period = std::chrono::milliseconds(500);
    std::unique_lock lock(mutex_);
    while (!timer.alarm.wait_for(lock, period, [&] { return timer.stopped; })) {
      try {
        const auto files = files_;
        lock.unlock();
        // A failure is reported by the file's next call.
        for (const auto& file : files) static_cast<void>(file->sync());
      } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it tries again.
      }
      if (!lock) lock.lock();
    }
  }

  /// Unlocks.
  void stop(std::unique_lock<std::mutex>& lock) {
    const std::unique_ptr<Timer> timer = std::move(timer_);
    if (timer) {
      timer->stopped = true;
      timer->alarm.notify_all();
    }
    lock.unlock();
  }

  void at_exit() {
    // A thread that the system has ended keeps its locks.
    const auto take = [](std::mutex& mutex) {
      return threads_live_at_exit ? std::unique_lock(mutex) : std::unique_lock(mutex, std::try_to_lock);
    };
    std::unique_lock lock = take(mutex_);
    if (!lock) return;
    for (const auto& file : files_) {
      if (const std::unique_lock disk = take(file->disk_mutex_)) static_cast<void>(file->write());
    }
    if (threads_live_at_exit) stop(lock);
  }

  // A parent may leave without running its destructors, as a daemon's does.
  void before_fork() {
    mutex_.lock();
    for (const auto& file : files_) {
      file->disk_mutex_.lock();
      static_cast<void>(file->write());
      file->queue_mutex_.lock();
    }
  }

  void after_fork(bool in_child) {
    for (const auto& file : files_) {
      if (in_child) {
        file->file_.reset();
        file->health_ = Error{file->path_.string() + ": it was opened before a fork, and is the parent's; " +
                                  "open a journal in this process",
                              ErrorCode::in_use};
      }
      file->queue_mutex_.unlock();
      file->disk_mutex_.unlock();
    }
    if (in_child) {
      files_.clear();
      std::ignore = timer_.release();  // Destroying its alarm would wait for the parent's thread.
    }
    mutex_.unlock();
  }

  std::mutex mutex_;
  std::list<std::shared_ptr<SyncedFile>> files_;
  std::unique_ptr<Timer> timer_;
};

Result<std::shared_ptr<SyncedFile>> SyncedFile::make(std::filesystem::path path, StdioFile file) {
  auto synced = std::make_shared<SyncedFile>();
  synced->path_ = std::move(path);
  synced->file_ = std::move(file);
  if (Syncer::get().add(synced)) return synced;
  return Error{synced->path_.string() + ": the system has no thread to write it with", ErrorCode::system};
}

Status SyncedFile::append(std::string_view bytes) {
  const std::scoped_lock lock(queue_mutex_);
  if (health_) queue_ += bytes;
  return health_;
}

Status SyncedFile::sync() {
  const std::scoped_lock disk(disk_mutex_);
  return write();
}

void SyncedFile::close() {
  {
    const std::scoped_lock disk(disk_mutex_);
    static_cast<void>(write());
    file_.reset();
  }
  Syncer::get().remove(*this);
}

Status SyncedFile::write() {
  std::unique_lock lock(queue_mutex_);
  if (!health_ || queue_.empty()) return health_;
  writing_.clear();
  writing_.swap(queue_);
  lock.unlock();
  const Status written = write_and_sync(file_.get(), writing_) ? Status{} : file_error(path_, "write");
  lock.lock();
  return health_ = written;
}

}  // namespace understudy
