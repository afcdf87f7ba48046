#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>

#include "core/work.hpp"

namespace understudy::viewer {

/// Runs the work on a thread that nobody has to wait for.
void run_in_background(std::function<void()> work);
/// How many such threads are still running.
int background_work();

/// Slow work, off the window's thread. Starting again or destroying the job abandons the work without
/// waiting, so the work must own all that it touches: capture by value.
template <class T>
class Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { abandon(); }

  /// Once the work is abandoned, its next report of progress throws.
  void start(std::function<T(const Progress&)> work) {
    abandon();
    state_ = std::make_shared<State>();
    auto task = std::make_shared<std::packaged_task<T()>>([state = state_, work = std::move(work)] {
      return work([&](double share) {
        if (state->abandoned) throw std::runtime_error("the work was abandoned");
        state->progress = share;
      });
    });
    result_ = task->get_future();
    run_in_background([task] { (*task)(); });
  }

  void abandon() {
    if (state_) state_->abandoned = true;
    result_ = {};
  }

  /// From `start` until the result is taken.
  bool running() const { return result_.valid(); }
  double progress() const { return state_ ? state_->progress.load() : 0; }

  /// The result, once, when it is ready. What the work threw is thrown here.
  std::optional<T> take() {
    if (!running() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
    return result_.get();
  }

  /// Puts the result in its place, and says whether it was ready.
  template <class Place>
  bool take_into(Place& place) {
    std::optional<T> result = take();
    if (!result) return false;
    place = *std::move(result);
    return true;
  }

 private:
  struct State {
    std::atomic<double> progress = 0;
    std::atomic<bool> abandoned = false;
  };

  std::shared_ptr<State> state_;
  std::future<T> result_;
};

}  // namespace understudy::viewer
