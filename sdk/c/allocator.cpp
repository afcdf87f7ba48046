// The library's own operator new, which is hidden from the game like the rest of its C++ library.
#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#include "sdk/c/boundary.hpp"

using namespace understudy;

#ifdef __APPLE__
// There a process has one operator new, so ours would replace the game's.
us_status us_set_allocator(const us_allocator* /*allocator*/) {
  return c::fail(ErrorCode::invalid, "on macOS the library uses the program's own operator new");
}
#else
namespace {

us_allocator hosts{};
std::atomic<bool> allocated = false;

}  // namespace

us_status us_set_allocator(const us_allocator* allocator) {
  if (allocator == nullptr || allocator->allocate == nullptr || allocator->release == nullptr)
    return c::fail(ErrorCode::invalid, "an allocator needs both of its functions");
  if (allocated) return c::fail(ErrorCode::invalid, "the allocator must be set before any other call");
  hosts = *allocator;
  return US_OK;
}

void* operator new(std::size_t size) {
  if (!allocated.load(std::memory_order_relaxed)) allocated = true;
  size = std::max<std::size_t>(size, 1);
  void* memory = hosts.allocate != nullptr ? hosts.allocate(size, hosts.user) : std::malloc(size);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  if (memory != nullptr) hosts.release != nullptr ? hosts.release(memory, hosts.user) : std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}
#endif
