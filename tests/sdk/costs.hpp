#pragma once

#include <cstddef>
#include <functional>

namespace understudy::test {

#ifdef UNDERSTUDY_SANITIZED
inline constexpr bool costs_are_counted = false;
#else
inline constexpr bool costs_are_counted = true;
#endif

struct Costs {
  std::size_t allocations = 0;
  std::size_t bytes = 0;  ///< That those asked for.
  std::size_t frees = 0;
  std::size_t locks = 0;
};

/// What `work` does on this thread.
Costs costs_of(const std::function<void()>& work);

}  // namespace understudy::test
