#include "viewer/widgets/job.hpp"

#include <thread>

namespace understudy::viewer {
namespace {

std::atomic<int> threads = 0;

}  // namespace

void run_in_background(std::function<void()> work) {
  ++threads;
  std::thread([work = std::move(work)]() mutable {
    work();
    work = nullptr;
    --threads;
  }).detach();
}

int background_work() {
  return threads;
}

}  // namespace understudy::viewer
