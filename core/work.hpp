#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace understudy {

/// Told the share of some long work that is done, 0 to 1, by one thread at a time. May be empty.
using Progress = std::function<void(double)>;

/// Calls `job(0)` to `job(count - 1)` on `threads` threads, or on every core for 0.
/// If a job throws, the rest are dropped and the caller gets the exception.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job,
                  const Progress& progress = {});

/// Runs `work` on this thread. Once `cancelled` is set, it is unwound from its next `cancellation_point`, and
/// the result is false.
bool run_cancellable(const std::function<void()>& work, const std::atomic<bool>& cancelled);
/// Long work calls this every few milliseconds, as `parallel_for` does before each job.
void cancellation_point();

}  // namespace understudy
