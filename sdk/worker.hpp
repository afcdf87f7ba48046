#pragma once

#include <atomic>
#include <functional>

#include "core/thread.hpp"

namespace understudy {

/// A thread that sleeps until it is told to do its one job again. Telling it allocates and locks nothing.
class Worker {
 public:
  explicit Worker(std::function<void()> job) : job_(std::move(job)) {}
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Makes the thread, unless it has one. Without one, as in the child of a `fork`, `start` does the job
  /// itself.
  void hire();
  /// It must not be busy.
  void start();
  bool busy() const { return phase_ == working; }
  void wait() const { sleep_while(phase_, working); }

 private:
  // Systems can sleep on an int without a lock.
  static constexpr int sleeping = 0, working = 1, leaving = 2;

  void enter(int phase);

  std::function<void()> job_;
  std::atomic<int> phase_ = sleeping;
  Thread thread_;
};

}  // namespace understudy
