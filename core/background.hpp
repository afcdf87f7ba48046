#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "core/result.hpp"

// Work that is kept off the game thread: refits, and freeing what is large. The process has one queue of it,
// which one low-priority thread serves unless the host does.
namespace understudy {

struct BackgroundOptions {
  /// Of one core, on average: above 0 and at most 1. After a refit, the next waits until that holds again.
  double share = 0.1;
  /// A refit learns from at most this many samples, or as many as the fit that it replaces, if that is more.
  /// The policy keeps the rest. 0 learns from all.
  std::uint64_t max_samples = 7000;
  /// Stops the refit in progress, and begins none. Those of `deterministic_ticks` go on.
  bool paused = false;
  /// No thread is started for this. The host calls `run_background_job`.
  bool host_runs_jobs = false;
};

/// For every policy in the process. It may be called at any time.
Status set_background(const BackgroundOptions& options);
BackgroundOptions background_options();

/// Runs one job on this thread, which can take seconds. False if none is due. Several threads may call it.
bool run_background_job();

/// Interrupts the jobs in progress, ends the thread and frees all that waited to be freed. Later teaching
/// starts it again. This happens by itself when the program ends or the library is unloaded.
void stop_background();

/// Lets go of something that is slow to destroy.
void free_in_background(std::shared_ptr<const void> garbage) noexcept;

/// Work that can be asked for again and again. It can be interrupted at any `cancellation_point`, as by a
/// `fork`, and then begins again later. It must throw nothing else.
class BackgroundJob {
 public:
  /// An urgent job goes first, and is not held to the share.
  explicit BackgroundJob(std::function<void()> work, bool urgent = false)
      : work_(std::move(work)), urgent_(urgent) {}
  /// Cancels it, and waits for it to stop.
  ~BackgroundJob();
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;

  /// Does the allocating and locking ahead of `request`.
  void prepare();
  /// False if it is already pending. This allocates and locks nothing.
  bool request();
  /// It is waiting or running.
  bool pending() const { return ticket_ != 0; }
  /// It does not wait for the work to stop.
  void cancel();
  /// Returns when it is no longer pending. If it has not begun, this thread runs it.
  void finish();

 private:
  friend class JobQueue;

  std::function<void()> work_;
  bool urgent_;
  std::atomic<std::uint64_t> ticket_ = 0;  ///< Its place in the queue, until it is done or cancelled.
  std::atomic<bool> listed_ = false;
  std::atomic<bool> interrupted_ = false;
  bool running_ = false;
};

}  // namespace understudy
