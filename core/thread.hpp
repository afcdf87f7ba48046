#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <new>
#include <thread>

// What the runtime's own threads need of the system, to live in another program's process.
namespace understudy {

/// A thread that is joined when it is destroyed. The child of a `fork` has none, and knows it.
class Thread {
 public:
  Thread() = default;
  Thread(Thread&&) = default;
  ~Thread() { join(); }

  /// False if the system has no thread to give.
  bool start(std::function<void()> work);
  bool started() const;
  void join();

 private:
  std::unique_ptr<std::thread> thread_;
  unsigned forks_ = 0;  ///< That had led to this process when it was started.
};

/// Neither of these allocates or locks.
void sleep_while(const std::atomic<int>& value, int equal_to);
void wake_all(std::atomic<int>& value);

void lower_thread_priority();
/// The processor time that this thread has used.
double thread_seconds();

/// As `pthread_atfork`. It does nothing where there is no `fork`.
void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)());

/// The build for the web has none.
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Windows has ended a library's threads by the time its static objects are destroyed.
#ifdef _WIN32
inline constexpr bool threads_live_at_exit = false;
#else
inline constexpr bool threads_live_at_exit = true;
#endif

/// The process's one T. It is never destroyed, because a game's own static objects may use it last.
template <class T>
T& immortal() {
  alignas(T) static std::array<std::byte, sizeof(T)> storage;
  static T* const object = new (storage.data()) T;
  return *object;
}

}  // namespace understudy
