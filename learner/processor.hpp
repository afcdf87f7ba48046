#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

// GCC for Windows misaligns the stack under AVX.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define UNDERSTUDY_AVX2
#endif

namespace understudy::learner {

#ifdef UNDERSTUDY_AVX2
[[gnu::target("avx2"), gnu::flatten]] void with_avx2(const auto& work) {
  work();
}
#endif

/// Runs `work`, compiled for wider vectors too where the processor may have them. The result is the same.
void widely(const auto& work) {
#ifdef UNDERSTUDY_AVX2
  if (__builtin_cpu_supports("avx2")) return with_avx2(work);
#endif
  work();
}

/// `first ? a : b`, by their bits. A compiler would make that a branch, and then leave the loop narrow.
inline float either(bool first, float a, float b) {
  const std::uint32_t mask = 0 - std::uint32_t{first};
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(a) & mask) |
                              (std::bit_cast<std::uint32_t>(b) & ~mask));
}

/// Starts fetching items that will soon be read. It changes nothing but the time.
template <class T>
void prefetch([[maybe_unused]] const T* first, [[maybe_unused]] std::size_t count = 1) {
#ifdef __GNUC__
  constexpr std::size_t cache_line = 64;
  const auto* bytes = reinterpret_cast<const char*>(first);
  for (std::size_t at = 0; at < count * sizeof(T); at += cache_line) __builtin_prefetch(bytes + at);
#endif
}

}  // namespace understudy::learner
