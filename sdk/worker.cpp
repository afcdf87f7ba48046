#include "sdk/worker.hpp"

#include <system_error>

#ifdef _WIN32
#include <windows.h>
#endif

namespace understudy {

// On Windows, GCC 12's std::atomic::wait takes a lock, and can sleep through the change that it waits for.
void Worker::sleep_while(int phase) const {
#ifdef _WIN32
  while (phase_ == phase)
    WaitOnAddress(const_cast<std::atomic<int>*>(&phase_), &phase, sizeof phase, INFINITE);
#else
  phase_.wait(phase);
#endif
}

void Worker::enter(int phase) {
  phase_ = phase;
#ifdef _WIN32
  WakeByAddressAll(&phase_);
#else
  phase_.notify_all();
#endif
}

Worker::~Worker() {
  if (!thread_.joinable()) return;
  wait();
  enter(leaving);
  thread_.join();
}

void Worker::hire() {
  if (thread_.joinable()) return;
  try {
    thread_ = std::thread([this] {
      for (sleep_while(sleeping); phase_ == working; sleep_while(sleeping)) {
        job_();
        enter(sleeping);
      }
    });
  } catch (const std::system_error&) {
    return;  // The system has no thread to give.
  }
}

void Worker::start() {
  if (!thread_.joinable()) return job_();
  enter(working);
}

}  // namespace understudy
