#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What a column's heading suggests. Most hints count only if the column's values bear them out.
namespace understudy::plain {

enum class Hint : std::uint8_t {
  none,
  row_index,  ///< As pandas and R write.
  episode,
  step,
  counter,     ///< A step, if it counts up.
  row_number,  ///< Nothing, if it counts up.
  time,
  elapsed,  ///< The time, if it runs forward.
  start,
  terminated,
  truncated,
  done,
  reward,
  identity,  ///< A label.
  person,    ///< A label, unless it is a number that moves, such as a `player`'s position.
  group,     ///< A label, if it holds still through each episode.
  task,      ///< A label, if there is only one.
  action,
  remark,
  outcome,  ///< Known only once the action is taken.
};

Hint hint_of(std::string_view heading);
/// Seconds in the unit that a time's heading ends with, as "time (ms)" does; 0 if it has none.
double unit_in(std::string_view heading);
/// What this heading may be the next value of: "ball" for "next_ball". Empty if nothing.
std::string before_next(std::string_view heading);

}  // namespace understudy::plain
