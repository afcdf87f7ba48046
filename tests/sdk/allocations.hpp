#pragma once

#include <cstddef>

namespace understudy::test {

/// How many times this thread has called `new`.
std::size_t allocations();

/// How many times `work` calls it.
std::size_t allocations_in(const auto& work) {
  const std::size_t before = allocations();
  work();
  return allocations() - before;
}

}  // namespace understudy::test
