#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace understudy::learner {

/// A list that only grows, and that costs the same to copy however long it is. Copies share their items, and
/// one may grow while other threads read the rest.
template <class T>
class SharedList {
 public:
  const T* begin() const { return store_ ? store_->slots.data() : nullptr; }
  const T* end() const { return begin() + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  void push_back(T item) {
    if (!claim_next_slot()) {
      auto larger = std::make_shared<Store>();
      larger->slots.resize(2 * size_ + 16);
      std::copy(begin(), end(), larger->slots.begin());
      larger->used = size_ + 1;
      store_ = std::move(larger);
    }
    store_->slots[size_++] = std::move(item);
  }

 private:
  struct Store {
    std::vector<T> slots;
    std::atomic<std::size_t> used;
  };

  /// Fails if there is none, or a copy took it first.
  bool claim_next_slot() {
    std::size_t expected = size_;
    return store_ && size_ < store_->slots.size() &&
           store_->used.compare_exchange_strong(expected, size_ + 1);
  }

  std::shared_ptr<Store> store_;
  std::size_t size_ = 0;
};

}  // namespace understudy::learner
