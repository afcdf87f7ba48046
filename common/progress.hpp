#pragma once

#include "core/work.hpp"

namespace understudy {

/// The progress of one of `count` equal parts of some work.
inline Progress part_of(const Progress& whole, std::size_t part, std::size_t count) {
  if (!whole) return {};
  return [=](double done) { whole((static_cast<double>(part) + done) / static_cast<double>(count)); };
}

}  // namespace understudy
