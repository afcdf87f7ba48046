#pragma once

#include <functional>

#include "core/episode.hpp"

namespace understudy::exports {

/// One value of a situation or an action, under the name that docs/importing.md gives it.
struct Column {
  std::string name;
  const Channel* channel = nullptr;
  std::function<float(ValueView values)> read;  ///< Gives `absent` where there is none.
  /// Set on the first column of something that may be missing as a whole: what to call the flag that says so.
  std::string presence;
};

/// A list gets columns for as many entities as it ever has. They point into the recording's schema.
std::vector<Column> sensor_columns(const Recording& recording);
std::vector<Column> actuator_columns(const Schema& schema);

}  // namespace understudy::exports
