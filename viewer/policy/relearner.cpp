#include "viewer/policy/relearner.hpp"

#include <algorithm>
#include <thread>

namespace understudy::viewer {

void Relearner::update(bool teaching) {
  if (draft_ && !notebook_.stands(*draft_)) {
    job_.abandon();
    draft_.reset();
    failed_ = false;
  }
  if (job_.running()) {
    failed_ = true;
    const std::optional<Policy> learned = job_.take();
    failed_ = false;
    if (!learned) return;
    free_in_background(std::exchange(retired_, notebook_.fitted()));
    notebook_.adopt(*draft_, *learned);
  }
  if (failed_ || !(teaching ? notebook_.overdue() : notebook_.stale())) return;
  draft_ = notebook_.draft();
  job_.start([taught = draft_->teaching](const Progress& progress) {
    const unsigned all_but_the_windows = std::max(std::thread::hardware_concurrency(), 2U) - 1;
    return taught.learn({all_but_the_windows, progress});
  });
}

}  // namespace understudy::viewer
