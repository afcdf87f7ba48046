// Gathers a table's rows into episodes.
#include <algorithm>
#include <chrono>
#include <map>
#include <sstream>

#include "datasets/files.hpp"
#include "datasets/plain/columns.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"

namespace understudy::plain {
namespace {

struct Step {
  std::size_t line = 0;
  double order = 0;  ///< The step column, or else the time.
  Sample sample;
  Ending ending = Ending::unfinished;
  bool acts = true;
  bool wanted = true;
};

/// The rows that share a value in the episode column; without one, all rows.
struct Run {
  std::string id;
  std::vector<Step> steps;
};

template <class Time>
std::optional<Time> parse_time(std::string_view cell, const char* format) {
  std::istringstream text{std::string(cell)};
  Time time{};
  if (!(text >> std::chrono::parse(format, time))) return {};
  return time;
}

double needed_number(const Row& row, std::size_t column) {
  const std::optional<double> number = row.number(column);
  if (!number) row.refuse(column, "needs a number; fill it in or remove the row");
  return *number;
}

double seconds_in(const Row& row, std::size_t column) {
  using namespace std::chrono;
  if (row[column].find(':') == std::string_view::npos) return needed_number(row, column);
  for (const char* format : {"%F %T", "%FT%T"}) {
    if (const auto time = parse_time<sys_time<microseconds>>(row[column], format)) {
      return duration<double>(time->time_since_epoch()).count();
    }
  }
  if (const auto time = parse_time<microseconds>(row[column], "%T")) return duration<double>(*time).count();
  row.refuse(column, "must be seconds, or a time such as 2024-01-31 18:05:30.2");
}

Ending ending_in(const Row& row, const Bookkeeping& book) {
  const auto says = [&](std::optional<std::size_t> column) { return column && truth_in(row, *column); };
  if (says(book.terminated)) return Ending::terminated;
  if (says(book.truncated)) return Ending::truncated;
  return says(book.done) ? Ending::terminated : Ending::unfinished;
}

std::vector<Run> read_runs(const Table& table, const SchemaColumns& columns, const Bookkeeping& book,
                           const std::vector<Condition>& where, const Progress& progress) {
  std::vector<std::pair<const Condition*, std::size_t>> tests;
  for (const Condition& condition : where) {
    condition.check_column(table.columns());
    tests.emplace_back(&condition, *table.find(condition.column()));
  }
  std::vector<Run> runs;
  std::map<std::string, std::size_t> run_of_id;
  const auto add = [&](const Row& row) {
    const std::string id = book.episode ? row.value(*book.episode) : "";
    if (book.episode && id.empty())
      row.refuse(*book.episode, "must name an episode; fill it in or remove the row");
    const auto [entry, added] = run_of_id.try_emplace(id, runs.size());
    if (added) runs.push_back({id});

    Step step{
        .line = row.line(), .sample = {.situation = columns.situation(row)}, .ending = ending_in(row, book)};
    std::optional<Values> action = columns.action(row, step.sample.situation);
    step.acts = action.has_value();
    step.sample.action = std::move(action).value_or(Values{});
    if (book.reward) step.sample.reward = static_cast<float>(row.number(*book.reward).value_or(0));
    if (book.time) step.sample.time = seconds_in(row, *book.time);
    step.order = book.step ? needed_number(row, *book.step) : step.sample.time;
    if (!book.time) step.sample.time = step.order;
    step.wanted = std::ranges::all_of(tests, [&](const auto& test) {
      const std::string value = row.value(test.second);
      const bool word = value.empty() && test.first->names(row[test.second]);
      return test.first->holds(word ? row[test.second] : value);
    });
    runs[entry->second].steps.push_back(std::move(step));
  };
  table.for_each_row(add, progress);
  if (runs.empty()) throw Refusal(table.path().string() + ": the table has a header but no rows");
  return runs;
}

/// Cuts runs into episodes where a row ends one, the clock starts again, or a row is not wanted.
class Cutter {
 public:
  Cutter(const Table& table, const Bookkeeping& book) : table_(table), book_(book) {}

  void cut(Run run) {
    if (book_.episode && book_.step) std::ranges::stable_sort(run.steps, {}, &Step::order);
    pieces_ = 0;
    open_ = false;
    std::size_t count = 0;
    for (std::size_t index = 0; index < run.steps.size(); ++index) {
      Step& step = run.steps[index];
      const bool restarts = index > 0 && is_restart(run, run.steps[index - 1], step);
      if (restarts) open_ = false;
      if (!step.acts) {
        const bool last = index + 1 == run.steps.size() || step.ending != Ending::unfinished ||
                          is_restart(run, step, run.steps[index + 1]);
        take_final(run, step, index > 0 && !restarts ? &run.steps[index - 1] : nullptr, last);
      } else {
        if (!book_.step && !book_.time) step.sample.time = static_cast<double>(count++);
        take(run, step);
      }
      if (step.ending != Ending::unfinished) count = 0;
    }
  }

  std::vector<Episode> episodes;

 private:
  [[noreturn]] void refuse(const Run& run, const Step& step, const std::string& cause) const {
    const std::string episode =
        book_.episode ? run.id : std::to_string(std::max<std::size_t>(pieces_, 1) - 1);
    throw Refusal(table_.place(step.line) + ", episode " + in_quotes(episode) + ": " + cause);
  }

  bool is_restart(const Run& run, const Step& before, const Step& step) const {
    const bool restarts = book_.step ? step.order <= before.order : step.order < before.order;
    if (restarts && book_.episode && (book_.step || before.ending == Ending::unfinished)) {
      refuse(run, step,
             (book_.step ? "it repeats the step of line " : "its time is earlier than on line ") +
                 std::to_string(before.line) + "; give each episode its own name, and put its rows in order");
    }
    return restarts;
  }

  /// A row with no action holds the situation that followed the last one.
  void take_final(const Run& run, const Step& step, const Step* before, bool last) {
    if (before == nullptr || !before->acts || (!last && before->ending == Ending::unfinished)) {
      refuse(run, step,
             "the action is missing, which only an episode's last row may be; fill it in or remove the row");
    }
    open_ = false;
    if (!before->wanted) return;
    episodes.back().final_situation = step.sample.situation;
    if (step.ending != Ending::unfinished) episodes.back().ending = step.ending;
  }

  void take(const Run& run, Step& step) {
    if (!step.wanted) {
      if (std::exchange(open_, false)) {
        episodes.back().final_situation = step.sample.situation;
        episodes.back().ending = Ending::truncated;
      }
      return;
    }
    if (!open_) {
      const std::size_t piece = pieces_++;
      episodes.push_back({.id = !book_.episode ? std::to_string(piece)
                                : piece == 0   ? run.id
                                               : run.id + "#" + std::to_string(piece + 1),
                          .recording = name_of_recording(table_.path())});
    }
    episodes.back().samples.push_back(std::move(step.sample));
    episodes.back().ending = step.ending;
    open_ = step.ending == Ending::unfinished;
  }

  const Table& table_;
  const Bookkeeping& book_;
  std::size_t pieces_ = 0;  ///< Episodes made from this run.
  bool open_ = false;       ///< The last of them takes the next row.
};

}  // namespace

Contents read_table(const Table& table, const Schema& schema, const std::vector<Condition>& where,
                    const Progress& progress) {
  const SchemaColumns columns(table, schema);
  Bookkeeping book(table);
  // A column that the schema claims is no longer bookkeeping: a "time" sensor may well count down.
  for (auto* column :
       {&book.episode, &book.step, &book.time, &book.reward, &book.terminated, &book.truncated, &book.done}) {
    if (*column && columns.uses(**column)) column->reset();
  }
  Cutter cutter(table, book);
  for (Run& run : read_runs(table, columns, book, where, progress)) cutter.cut(std::move(run));

  Contents contents{{schema, {}, std::move(cutter.episodes)}};
  if (const Status fits = contents.recording.check(); !fits) {
    throw Refusal(table.path().string() + ": " + fits.error().message);
  }
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    if (columns.uses(column) || book.has(column)) continue;
    const std::string& name = table.columns()[column];
    contents.unused_columns.push_back(name.empty() ? "number " + std::to_string(column + 1) + " (no heading)"
                                                   : name);
  }
  return contents;
}

}  // namespace understudy::plain
