#include "core/background.hpp"

#include <algorithm>
#include <chrono>
#include <list>
#include <mutex>
#include <utility>

#include "core/thread.hpp"
#include "core/work.hpp"

namespace understudy {

class JobQueue {
 public:
  enum class Turn : std::uint8_t { worked, resting, idle };

  JobQueue() {
    on_fork([] { get().before_fork(); }, [] { get().after_fork(); }, [] { get().after_fork(); });
  }

  static JobQueue& get() { return immortal<JobQueue>(); }

  BackgroundOptions options() {
    const Lock lock(mutex_);
    return options_;
  }

  void configure(const BackgroundOptions& options) {
    Lock lock(mutex_);
    pay_debt();
    options_ = options;
    for (BackgroundJob* job : jobs_) {
      if (options.paused && !job->urgent_) job->interrupted_ = true;
    }
    if (options.host_runs_jobs && thread_.started()) dismiss(lock, [] {});
    served_ = false;
    if (!jobs_.empty() || !garbage_.empty()) hire();
    announce();
  }

  void stop() {
    Lock lock(mutex_);
    auto garbage = std::exchange(garbage_, {});
    dismiss(lock, [&] { garbage.clear(); });
  }

  void discard(std::shared_ptr<const void>& garbage) {
    const Lock lock(mutex_);
    if (!hire()) return;
    garbage_.push_back(std::move(garbage));
    announce();
  }

  void enlist(BackgroundJob& job) {
    if (job.listed_ && served_) return;
    const Lock lock(mutex_);
    if (!job.listed_) jobs_.push_back(&job);
    job.listed_ = true;
    hire();
  }

  bool request(BackgroundJob& job) {
    std::uint64_t none = 0;
    if (job.pending() || !job.ticket_.compare_exchange_strong(none, ++tickets_)) return false;
    announce();
    return true;
  }

  void cancel(BackgroundJob& job) {
    const Lock lock(mutex_);
    job.ticket_ = 0;
    job.interrupted_ = true;
  }

  /// Waits until it is not running, and says whether it is still to be done.
  bool withdraw(BackgroundJob& job) {
    Lock lock(mutex_);
    wait(lock, [&] { return !job.running_; });
    jobs_.remove(&job);
    job.listed_ = false;
    return job.ticket_.exchange(0) != 0;
  }

  Turn take_turn() {
    Lock lock(mutex_);
    if (halts_ > 0) return Turn::idle;
    if (!garbage_.empty()) {
      auto garbage = std::exchange(garbage_, {});
      work_unlocked(lock, [&] { garbage.clear(); });
      return Turn::worked;
    }
    BackgroundJob* next = nullptr;
    const auto place = [](const BackgroundJob* job) { return std::pair(!job->urgent_, job->ticket_.load()); };
    for (BackgroundJob* job : jobs_) {
      const bool waiting = job->pending() && !job->running_ && (job->urgent_ || !options_.paused);
      if (waiting && (next == nullptr || place(job) < place(next))) next = job;
    }
    if (next == nullptr) return Turn::idle;
    pay_debt();
    if (!next->urgent_ && debt_ > 0) return Turn::resting;
    run(*next, lock);
    return Turn::worked;
  }

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Clock = std::chrono::steady_clock;

  /// Processor seconds that can be saved up, so that the first small refits come at once.
  static constexpr double most_credit = 2;

  void announce() {
    ++news_;
    wake_all(news_);
  }

  void wait(Lock& lock, const auto& until) {
    for (int seen = news_; !until(); seen = news_) {
      lock.unlock();
      sleep_while(news_, seen);
      lock.lock();
    }
  }

  void pay_debt() {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(paid_at_, now);
    debt_ = std::max(debt_ - options_.share * passed.count(), -most_credit);
  }

  void work_unlocked(Lock& lock, const auto& work) {
    ++working_;
    lock.unlock();
    work();
    lock.lock();
    --working_;
    announce();
  }

  void run(BackgroundJob& job, Lock& lock) {
    std::uint64_t ticket = job.ticket_;
    job.running_ = true;
    job.interrupted_ = false;
    const double began = thread_seconds();
    bool done = false;
    work_unlocked(lock, [&] { done = run_cancellable(job.work_, job.interrupted_); });
    if (!job.urgent_) debt_ += thread_seconds() - began;
    job.running_ = false;
    if (done) job.ticket_.compare_exchange_strong(ticket, 0);
  }

  void serve(unsigned shift) {
    lower_thread_priority();
    for (int seen = news_; shift_ == shift; seen = news_) {
      const Turn turn = take_turn();
      if (turn == Turn::idle) sleep_while(news_, seen);
      // No portable sleep has both a time limit and a way to end it without a lock.
      if (turn == Turn::resting) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  }

  /// Whether anybody will serve the queue.
  bool hire() {
    struct AtExit {
      ~AtExit() {
        get().closed_ = true;
        if (threads_live_at_exit) get().stop();
      }
    };
    if (closed_ || halts_ > 0) return false;
    static const AtExit at_exit;
    return served_ = options_.host_runs_jobs || thread_.started() ||
                     thread_.start([this, shift = shift_.load()] { serve(shift); });
  }

  /// Until `halts_` is lowered again, nothing runs.
  void halt(Lock& lock) {
    ++halts_;
    served_ = false;
    for (BackgroundJob* job : jobs_) job->interrupted_ = true;
    wait(lock, [&] { return working_ == 0; });
  }

  /// Ends the thread, and starts no other until `then` is done.
  void dismiss(Lock& lock, const auto& then) {
    halt(lock);
    Thread leaving = std::move(thread_);
    ++shift_;
    announce();
    lock.unlock();
    leaving.join();
    then();
    lock.lock();
    --halts_;
  }

  // A job could hold a policy's lock, which the child would then wait on for good.
  void before_fork() {
    Lock lock(mutex_);
    halt(lock);
    lock.release();  // NOLINT(bugprone-unused-return-value)
  }

  void after_fork() {
    --halts_;
    mutex_.unlock();
    announce();
  }

  std::mutex mutex_;
  BackgroundOptions options_;
  std::list<BackgroundJob*> jobs_;
  std::list<std::shared_ptr<const void>> garbage_;
  double debt_ = -most_credit;  ///< Processor seconds used beyond the share.
  Clock::time_point paid_at_ = Clock::now();
  unsigned working_ = 0;
  unsigned halts_ = 0;
  Thread thread_;

  std::atomic<std::uint64_t> tickets_ = 0;
  std::atomic<int> news_ = 0;        ///< Changes with anything that a sleeper may be waiting for.
  std::atomic<unsigned> shift_ = 0;  ///< The thread leaves when this changes.
  std::atomic<bool> served_ = false;
  std::atomic<bool> closed_ = false;
};

Status set_background(const BackgroundOptions& options) {
  if (!(options.share > 0 && options.share <= 1))
    return Error{"the share of a core for learning must be above 0 and at most 1"};
  JobQueue::get().configure(options);
  return {};
}

BackgroundOptions background_options() {
  return JobQueue::get().options();
}

bool run_background_job() {
  return JobQueue::get().take_turn() == JobQueue::Turn::worked;
}

void stop_background() {
  JobQueue::get().stop();
}

void free_in_background(std::shared_ptr<const void> garbage) noexcept {
  try {
    JobQueue::get().discard(garbage);
  } catch (const std::bad_alloc&) {
    garbage.reset();
  }
}

BackgroundJob::~BackgroundJob() {
  if (!listed_) return;
  cancel();
  JobQueue::get().withdraw(*this);
}

void BackgroundJob::prepare() {
  JobQueue::get().enlist(*this);
}

bool BackgroundJob::request() {
  return JobQueue::get().request(*this);
}

void BackgroundJob::cancel() {
  if (pending()) JobQueue::get().cancel(*this);
}

void BackgroundJob::finish() {
  if (pending() && JobQueue::get().withdraw(*this)) work_();
}

}  // namespace understudy
