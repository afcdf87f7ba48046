#pragma once

#include <cstddef>
#include <functional>

namespace understudy {

/// Told the share of some long work that is done, 0 to 1, by one thread at a time. May be empty.
using Progress = std::function<void(double)>;

/// Calls `job(0)` to `job(count - 1)` on `threads` threads, or on every core for 0.
/// If a job throws, the rest are dropped and the caller gets the exception.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job,
                  const Progress& progress = {});

}  // namespace understudy
