#include "sdk/worker.hpp"

#include <system_error>

namespace understudy {

Worker::~Worker() {
  if (!thread_.joinable()) return;
  wait();
  phase_ = leaving;
  phase_.notify_all();
  thread_.join();
}

void Worker::hire() {
  if (thread_.joinable()) return;
  try {
    thread_ = std::thread([this] {
      for (phase_.wait(sleeping); phase_ == working; phase_.wait(sleeping)) {
        job_();
        phase_ = sleeping;
        phase_.notify_all();
      }
    });
  } catch (const std::system_error&) {
    return;  // The system has no thread to give.
  }
}

void Worker::start() {
  if (!thread_.joinable()) return job_();
  phase_ = working;
  phase_.notify_all();
}

}  // namespace understudy
