#pragma once

#include <atomic>

#include "learner/tail.hpp"

namespace understudy::learner {

/// All that a policy knows at one moment. It never changes: teaching publishes another.
struct Edition : std::enable_shared_from_this<Edition> {
  std::shared_ptr<const Fit> fit;
  Tail tail;
};

/// Hands the latest edition to any number of readers, who take no lock and are left nothing to free. Only one
/// thread at a time may do more than read.
class Editions {
 public:
  std::shared_ptr<const Edition> read() const;
  /// For the writer.
  const Edition& latest() const { return *latest_; }

  /// Also frees earlier editions of the same fit, if nobody reads them.
  void publish(std::shared_ptr<const Fit> fit, Tail tail);
  /// Gives up every earlier edition. Destroying the result frees them, when their readers have finished.
  std::shared_ptr<void> take_earlier();

 private:
  std::shared_ptr<const Edition> latest_;
  std::vector<std::shared_ptr<const Edition>> earlier_;
  std::atomic<const Edition*> published_ = nullptr;
  /// Readers that may have seen a pointer, and do not yet hold a share of it.
  mutable std::atomic<unsigned> arriving_ = 0;
};

}  // namespace understudy::learner
