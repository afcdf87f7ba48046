#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/episode.hpp"

namespace understudy {

/// How a player uses his keys, which are the buttons and categories. A good copy matches its teacher in
/// these.
class KeyUse {
 public:
  void add(const Schema& schema, const Episode& episode);
  KeyUse& operator+=(const KeyUse& more);

  /// `changes_a_second`, `median_hold_seconds` and `idle_share`; or nothing if there were no keys or no time.
  std::map<std::string, double> measures() const;

 private:
  double seconds_ = 0;
  double idle_seconds_ = 0;
  double changes_ = 0;
  std::vector<float> holds_;  ///< In seconds, of each key that was not at rest.
};

}  // namespace understudy
