#pragma once

#include <optional>
#include <string_view>

#include "datasets/table/table.hpp"

namespace understudy::plain {

/// Of a unit such as "ms" or "seconds"; 0 if it is none.
double seconds_in_unit(std::string_view unit);

struct Instant {
  double seconds = 0;  ///< With a date, since 1970 in UTC.
  bool dated = false;
  bool timed = true;  ///< It is more than a date.
};

/// A time in text: "2024-01-31T18:05:30.2+01:00", "1/31/2024 6:05:30 PM", "18:05:30,2", "05:30.2",
/// "0 days 00:00:01" or "250 ms". `day_first` settles a date with slashes.
std::optional<Instant> instant_in(std::string_view cell, bool day_first);

/// How one column tells the time.
struct Clock {
  double unit = 1;  ///< Seconds in one of its plain numbers.
  bool day_first = false;

  /// Refuses a cell that is no time.
  double seconds_in(const Row& row, std::size_t column) const;
};

}  // namespace understudy::plain
