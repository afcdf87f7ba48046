#include "sdk/worker.hpp"

namespace understudy {

void Worker::enter(int phase) {
  phase_ = phase;
  wake_all(phase_);
}

Worker::~Worker() {
  if (!thread_.started()) return;
  wait();
  enter(leaving);
  thread_.join();
}

void Worker::hire() {
  if (thread_.started()) return;
  thread_.start([this] {
    for (sleep_while(phase_, sleeping); phase_ == working; sleep_while(phase_, sleeping)) {
      job_();
      enter(sleeping);
    }
  });
}

void Worker::start() {
  if (!thread_.started()) return job_();
  enter(working);
}

}  // namespace understudy
