#include "core/work.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace understudy {
namespace {

/// It is no `std::exception`, so nothing takes it for a failure.
struct Cancelled {};

thread_local const std::atomic<bool>* cancellation = nullptr;

}  // namespace

bool run_cancellable(const std::function<void()>& work, const std::atomic<bool>& cancelled) {
  struct Scope {
    const std::atomic<bool>* outer;
    ~Scope() { cancellation = outer; }
  } const scope{std::exchange(cancellation, &cancelled)};
  try {
    work();
    return true;
  } catch (const Cancelled&) {
    return false;
  }
}

void cancellation_point() {
  if (cancellation != nullptr && *cancellation) throw Cancelled{};
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& job,
                  const Progress& progress) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::size_t done = 0;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        cancellation_point();
        job(index);
        if (!progress) continue;
        const std::scoped_lock lock(mutex);
        progress(static_cast<double>(++done) / static_cast<double>(count));
      }
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    const std::size_t wanted =
        std::min<std::size_t>(count, threads > 0 ? threads : std::thread::hardware_concurrency());
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < wanted) helpers.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace understudy
