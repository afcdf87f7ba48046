#include "core/thread.hpp"

#include <cstdint>
#include <ctime>
#include <system_error>
#include <tuple>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define NOGDI
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <pthread.h>
#include <unistd.h>
#endif

namespace understudy {
namespace {

std::atomic<unsigned> forks_so_far = 0;

bool prepare_for_threads() {
#ifdef _WIN32
  // A thread cannot be joined while its library is being unloaded, so the library stays.
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<LPCWSTR>(&forks_so_far), &library);
#endif
  on_fork(nullptr, nullptr, [] { ++forks_so_far; });
  return true;
}

}  // namespace

bool Thread::start(std::function<void()> work) {
  [[maybe_unused]] static const bool prepared = prepare_for_threads();
  join();
  forks_ = forks_so_far;
  try {
    thread_ = std::make_unique<std::thread>(std::move(work));
  } catch (const std::system_error&) {
    return false;
  }
  return true;
}

bool Thread::started() const {
  return thread_ && forks_ == forks_so_far;
}

void Thread::join() {
  if (started()) {
    thread_->join();
    thread_.reset();
  }
  // A parent's thread can be neither joined nor detached.
  std::ignore = thread_.release();
}

#ifdef _WIN32

// GCC 12's std::atomic::wait takes a lock here, and can sleep through the change that it waits for.
void sleep_while(const std::atomic<int>& value, int equal_to) {
  while (value == equal_to)
    WaitOnAddress(const_cast<std::atomic<int>*>(&value), &equal_to, sizeof equal_to, INFINITE);
}

void wake_all(std::atomic<int>& value) {
  WakeByAddressAll(&value);
}

void lower_thread_priority() {
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
}

double thread_seconds() {
  FILETIME made{}, ended{}, kernel{}, user{};
  GetThreadTimes(GetCurrentThread(), &made, &ended, &kernel, &user);
  const auto seconds = [](FILETIME time) {
    return 1e-7 * static_cast<double>(std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
  };
  return seconds(kernel) + seconds(user);
}

void on_fork(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) {}

#else

void sleep_while(const std::atomic<int>& value, int equal_to) {
  value.wait(equal_to);
}

void wake_all(std::atomic<int>& value) {
  value.notify_all();
}

void lower_thread_priority() {
#ifdef __linux__
  // Both are of this thread alone. A batch thread that wakes does not displace the one that woke it.
  const sched_param usual{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &usual);
  std::ignore = nice(10);
#endif
}

double thread_seconds() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

#endif

}  // namespace understudy
