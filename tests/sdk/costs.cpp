// Stands in front of the allocator and the system's locks, to count their use.
#include "tests/sdk/costs.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#include <dlfcn.h>
#include <pthread.h>

namespace {

thread_local understudy::test::Costs costs;

template <class Lock>
int counted(const char* name, Lock* lock) {
  ++costs.locks;
  return reinterpret_cast<int (*)(Lock*)>(dlsym(RTLD_NEXT, name))(lock);
}

}  // namespace

understudy::test::Costs understudy::test::costs_of(const std::function<void()>& work) {
  costs = {};
  work();
  return costs;
}

#ifndef UNDERSTUDY_SANITIZED  // The sanitizers stand there themselves, and then nothing is counted.
extern "C" int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  return counted("pthread_mutex_lock", mutex);
}

extern "C" int pthread_rwlock_rdlock(pthread_rwlock_t* lock) noexcept {
  return counted("pthread_rwlock_rdlock", lock);
}

void* operator new(std::size_t size) {
  ++costs.allocations;
  costs.bytes += size;
  if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  costs.frees += memory != nullptr ? 1 : 0;
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}
#endif
