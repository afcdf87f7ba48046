#pragma once

#include <string>
#include <vector>

#include "core/situation.hpp"

namespace understudy {

/// A situation with the action that is expected in it.
struct Pin {
  std::string name;
  Situation situation;
  Action expected;
  std::vector<std::string> actuators;  ///< Those that are checked; empty means all.
};

}  // namespace understudy
