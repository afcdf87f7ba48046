#pragma once

#include <memory>
#include <vector>

#include "sdk/agent.hpp"

namespace understudy {

/// Makes many agents act in one call, with no allocation and no lock. Their decisions are those that they
/// would make one by one, however many threads share the work.
class Batch {
 public:
  /// The caller's thread is one of the `threads`, and 0 means one for each core. The others sleep between
  /// calls.
  explicit Batch(unsigned threads = 1);
  ~Batch();

  /// Each agent acts on the situation at its own index; read the results with `Agent::decision`. Returns the
  /// first agent's failure, if any failed; the others still act. With several threads, list no agent twice,
  /// and let agents share no sink but a `Journal`.
  Status act(std::span<Agent* const> agents, std::span<const Situation> situations);

 private:
  class Worker;

  void work();

  std::span<Agent* const> agents_;
  std::span<const Situation> situations_;
  std::atomic<std::size_t> next_ = 0;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace understudy
