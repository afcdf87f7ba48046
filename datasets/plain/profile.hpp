#pragma once

#include <cmath>
#include <cstdint>
#include <deque>
#include <set>
#include <string>
#include <string_view>

#include "datasets/plain/tables.hpp"
#include "datasets/plain/times.hpp"

namespace understudy::plain {

// What a column's heading suggests. Most hints count only if the column's values bear them out.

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

/// Counts pairs of rows that follow each other in an episode, by which way something went between them.
struct Moves {
  std::size_t fell = 0, stayed = 0, rose = 0;

  void count(double change) { ++(change < 0 ? fell : change > 0 ? rose : stayed); }
};

/// What one column holds, in all the tables.
struct Profile {
  std::string name;
  Hint hint = Hint::none;
  std::set<std::size_t> tables;  ///< That have it.
  std::string unread;            ///< What it holds, if no reader takes that.

  std::size_t empty = 0, missing_words = 0, numbers = 0, truths = 0, texts = 0;
  /// Among the texts.
  std::size_t decorated = 0, addresses = 0, files = 0, lists = 0, instants = 0, dated = 0, timed = 0;
  std::size_t only_day_first = 0, only_month_first = 0, either_first = 0;  ///< Among the dates.
  std::map<std::string, std::size_t, std::less<>> values;  ///< The first ones, and how often each occurs.
  std::string first_text;                                  ///< With its place.
  bool whole = true;
  double lowest = HUGE_VAL, highest = -HUGE_VAL;  ///< Of its numbers or times.
  std::set<double> ids;                           ///< Its first few numbers.

  std::vector<Profile> items;   ///< If it holds lists of one length.
  std::size_t inner_lists = 0;  ///< In the first of those.
  std::size_t not_one_hot = 0;  ///< Lists that are not a 1 among zeros.
  std::set<double> hot;         ///< Where the others have it.

  // These are counted only where the heading makes them matter.
  Moves moves;                           ///< Of its own value.
  std::vector<double> rises;             ///< The first of those.
  Moves changes;                         ///< Of the clock, when this column changed.
  Moves after_blanks;                    ///< Of the clock, after this column was empty.
  bool returns = false;                  ///< To a value that it had left.
  Profile* present = nullptr;            ///< The column that its heading says it is the next value of.
  std::size_t foretold = 0, belied = 0;  ///< Changes of that column.

  void see(const Row& row, std::size_t column);
  std::size_t filled() const { return numbers + truths + texts; }
  /// Whether it is only true, false, yes, no, 1 and 0.
  bool is_flag() const;
};

struct Survey {
  std::deque<Profile> columns;  ///< The first table's come first.
  std::size_t in_first_table = 0;
  bool has_episodes = false;
  const Profile* clock = nullptr;  ///< The column that was taken for one, to count by.
};

Survey survey_of(const std::vector<Table>& tables, const Choices& choices, const Progress& progress);

}  // namespace understudy::plain
