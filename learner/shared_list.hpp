#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <utility>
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

  SharedList() = default;
  /// With room for `capacity` in all.
  SharedList(std::vector<T> items, std::size_t capacity)
      : store_(std::make_shared<Store>()), size_(items.size()) {
    store_->slots = std::move(items);
    store_->slots.resize(capacity);
    store_->used = size_;
  }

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

/// The same, for a list so long that moving it to a larger store would hold up a tick.
template <class T>
class LongSharedList {
 public:
  struct Iterator {
    const LongSharedList* list;
    std::size_t index;

    const T& operator*() const { return (*list)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }
  std::size_t size() const { return full_.size() * chunk + last_.size(); }
  bool empty() const { return size() == 0; }
  const T& operator[](std::size_t index) const {
    return (index / chunk < full_.size() ? full_.begin()[index / chunk] : last_).begin()[index % chunk];
  }

  void push_back(T item) {
    if (last_.size() == chunk) full_.push_back(std::exchange(last_, {}));
    last_.push_back(std::move(item));
  }

 private:
  static constexpr std::size_t chunk = 256;

  SharedList<SharedList<T>> full_;
  SharedList<T> last_;
};

}  // namespace understudy::learner
