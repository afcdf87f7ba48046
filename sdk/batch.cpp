#include "sdk/batch.hpp"

#include <algorithm>

#include "core/thread.hpp"

namespace understudy {
namespace {

/// Waking a thread takes as long as several decisions.
constexpr std::size_t fewest_agents_a_thread = 8;
constexpr unsigned most_threads = 256;

}  // namespace

/// A thread that sleeps until it is told to help again. Telling it allocates and locks nothing.
class Batch::Worker {
 public:
  explicit Worker(Batch& batch) {
    thread_.start([this, &batch] {
      for (sleep_while(phase_, sleeping); phase_ == working; sleep_while(phase_, sleeping)) {
        batch.work();
        enter(sleeping);
      }
    });
  }

  ~Worker() {
    if (!thread_.started()) return;
    enter(leaving);
    thread_.join();
  }

  /// Without a thread, as in the child of a `fork`, it leaves the work to the caller.
  void start() {
    if (thread_.started()) enter(working);
  }
  void wait() const { sleep_while(phase_, working); }

 private:
  // Systems can sleep on an int without a lock.
  static constexpr int sleeping = 0, working = 1, leaving = 2;

  void enter(int phase) {
    phase_ = phase;
    wake_all(phase_);
  }

  std::atomic<int> phase_ = sleeping;
  Thread thread_;
};

Batch::~Batch() = default;

Batch::Batch(unsigned threads) {
  const unsigned wanted = std::min(threads > 0 ? threads : std::thread::hardware_concurrency(), most_threads);
  while (workers_.size() + 1 < wanted) workers_.push_back(std::make_unique<Worker>(*this));
}

Status Batch::act(std::span<Agent* const> agents, std::span<const Situation> situations) {
  if (agents.size() != situations.size()) {
    return Error{"a batch of " + std::to_string(agents.size()) + " agents needs as many situations, not " +
                 std::to_string(situations.size())};
  }
  if (std::ranges::count(agents, nullptr) > 0) return Error{"one of the batch's agents is null"};
  agents_ = agents;
  situations_ = situations;
  next_ = 0;
  for (std::size_t helper = 0; helper < workers_.size(); ++helper) {
    if (agents.size() >= (helper + 2) * fewest_agents_a_thread) workers_[helper]->start();
  }
  work();
  for (const auto& worker : workers_) worker->wait();

  for (std::size_t index = 0; index < agents.size(); ++index) {
    if (const Status& status = agents[index]->decision().status; !status)
      return status.error().at("agent " + std::to_string(index));
  }
  return {};
}

void Batch::work() {
  for (std::size_t index = next_++; index < agents_.size(); index = next_++)
    agents_[index]->act(situations_[index]);
}

}  // namespace understudy
