#include "learner/editions.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace understudy::learner {
namespace {

struct Leftovers {
  std::vector<std::shared_ptr<const Edition>> editions;

  /// A decision is soon over. A reader that takes longer is on no game thread, and frees its edition itself.
  ~Leftovers() {
    constexpr auto patience = std::chrono::milliseconds(100);
    const auto until = std::chrono::steady_clock::now() + patience;
    for (const auto& edition : editions) {
      while (edition.use_count() > 1 && std::chrono::steady_clock::now() < until)
        std::this_thread::sleep_for(patience / 100);
    }
  }
};

}  // namespace

std::shared_ptr<const Edition> Editions::read() const {
  ++arriving_;
  std::shared_ptr<const Edition> edition = published_.load()->shared_from_this();
  --arriving_;
  return edition;
}

void Editions::publish(std::shared_ptr<const Fit> fit, Tail tail) {
  auto edition = std::make_shared<Edition>();
  edition->fit = std::move(fit);
  edition->tail = std::move(tail);
  if (latest_) earlier_.push_back(latest_);
  latest_ = std::move(edition);
  published_ = latest_.get();
  if (arriving_ > 0) return;
  std::erase_if(earlier_, [&](const auto& old) { return old.use_count() == 1 && old->fit == latest_->fit; });
}

std::shared_ptr<void> Editions::take_earlier() {
  while (arriving_ > 0) std::this_thread::yield();
  auto leftovers = std::make_shared<Leftovers>();
  leftovers->editions.swap(earlier_);
  return leftovers;
}

}  // namespace understudy::learner
