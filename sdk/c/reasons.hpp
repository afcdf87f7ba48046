#pragma once

#include <deque>

#include "learner/inspect.hpp"
#include "sdk/c/understudy.h"

namespace understudy::c {

/// An explanation as a flat list, which owns its text.
class Reasons {
 public:
  void describe(const Explanation& why);
  const std::vector<us_reason>& list() const { return list_; }

 private:
  std::vector<us_reason> list_;
  std::deque<std::string> texts_;
};

}  // namespace understudy::c
