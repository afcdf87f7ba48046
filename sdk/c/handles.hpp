#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>

#include "learner/policy.hpp"
#include "recorder/journal.hpp"
#include "sdk/agent.hpp"
#include "sdk/c/boundary.hpp"

namespace understudy::c {

/// Shared by all kinds, so that one kind's id is never another's.
inline std::uint64_t serial;
inline std::mutex handles_mutex;

/// Gets ready for a `fork`, and for the library to be unloaded.
void watch_process();

/// The objects behind one kind of handle. An id is a serial number, which also names its slot. None is used
/// again, so a stale one is always known. Looking one up takes no lock.
template <class T>
class Handles {
 public:
  std::uint64_t add(std::unique_ptr<T> object) {
    watch_process();
    const std::scoped_lock lock(handles_mutex);
    for (std::size_t tried = 0; tried < capacity; ++tried) {
      const std::uint64_t id = ++serial;
      Slot& slot = slots_[id % capacity];
      if (slot.id != 0) continue;
      slot.object = object.release();
      return slot.id = id;
    }
    refuse({"there may be at most " + std::to_string(capacity) + " of these at once; destroy some",
            ErrorCode::limit});
  }

  T& operator[](std::uint64_t id) const {
    const Slot& slot = slots_[id % capacity];
    if (id == 0 || slot.id != id)
      refuse({"the handle is stale: it was destroyed, or never made", ErrorCode::stale_handle});
    return *slot.object;
  }

  /// Null for no handle.
  std::unique_ptr<T> take(std::uint64_t id) {
    if (id == 0) return nullptr;
    const std::scoped_lock lock(handles_mutex);
    std::unique_ptr<T> object(&(*this)[id]);
    slots_[id % capacity].id = 0;
    return object;
  }

  void clear() {
    for (const Slot& slot : slots_) take(slot.id);
  }

 private:
  static constexpr std::size_t capacity = 65'536;

  struct Slot {
    std::atomic<std::uint64_t> id;
    T* object = nullptr;
  };

  std::array<Slot, capacity> slots_;
};

inline Handles<Policy> policies;
inline Handles<std::shared_ptr<Journal>> journals;
Agent& agent_of(us_agent agent);
void destroy_agents();
void destroy_server();

}  // namespace understudy::c
