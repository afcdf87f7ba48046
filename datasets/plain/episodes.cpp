// Gathers a table's rows into episodes.
#include <algorithm>
#include <map>
#include <ranges>

#include "common/refusal.hpp"
#include "datasets/categories.hpp"
#include "datasets/files.hpp"
#include "datasets/plain/columns.hpp"
#include "datasets/plain/plan.hpp"

namespace understudy::plain {
namespace {

/// A row, kept small because every one is held until the table ends.
struct Step {
  std::size_t line = 0;
  double order = 0;  ///< The step column, or else the time.
  double time = 0;
  const float* values = nullptr;  ///< Its situation, and then any action.
  std::uint32_t situation_size = 0;
  float reward = 0;
  Ending ending = Ending::unfinished;
  bool acts = true;
  bool wanted = true;

  Values situation() const { return {values, values + situation_size}; }
};

/// Holds many rows' values in each allocation.
class Arena {
 public:
  const float* keep(ValueView first, ValueView second) {
    constexpr std::size_t largest_block = 1 << 20;
    const std::size_t size = first.size() + second.size();
    const std::size_t capacity = blocks_.empty() ? 0 : blocks_.back().capacity();
    if (blocks_.empty() || blocks_.back().size() + size > capacity)
      blocks_.emplace_back().reserve(std::max(size, std::min(2 * capacity, largest_block)));
    Values& block = blocks_.back();
    for (const ValueView part : {first, second}) block.insert(block.end(), part.begin(), part.end());
    return block.data() + block.size() - size;
  }

 private:
  std::vector<Values> blocks_;
};

/// Rows that share an episode and labels, and that nothing but a clock or an ending parts.
struct Run {
  std::string id;
  Labels labels;
  std::vector<Step> steps;
  std::size_t last_row = 0, section = 0;
  double midnights = 0;  ///< Seconds in the days that its time of day has passed.
};

/// The columns that say where a row belongs, and not what the agent sensed or did.
struct Bookkeeping {
  Bookkeeping(const Table& table, const Plan& plan)
      : episode(plan.columns(table, Role::episode)), labels(plan.columns(table, Role::label)) {
    const auto first = [&](Role role) {
      const std::vector<std::size_t> columns = plan.columns(table, role);
      return columns.empty() ? std::nullopt : std::optional(columns[0]);
    };
    step = first(Role::step);
    time = first(Role::time);
    reward = first(Role::reward);
    if (episode.empty()) start = first(Role::start);
    for (const Role role : {Role::terminated, Role::truncated, Role::done}) {
      for (const std::size_t column : plan.columns(table, role))
        endings.emplace_back(column, role == Role::truncated ? Ending::truncated : Ending::terminated);
    }
    for (const auto& [name, its] : plan.clocks) {
      if (time && table.find(name) == time) clock = its;
    }
    steps_differ = step && same_ignoring_case(table.columns()[*step], "step");
  }

  Ending ending_in(const Row& row) const {
    const auto said =
        std::ranges::find_if(endings, [&](const auto& each) { return truth_in(row, each.first); });
    return said != endings.end() ? said->second : Ending::unfinished;
  }

  std::vector<std::size_t> episode, labels;
  std::optional<std::size_t> step, time, reward, start;
  std::vector<std::pair<std::size_t, Ending>> endings;
  Clock clock;
  bool steps_differ = false;  ///< A frame may be logged twice, but not a step.
};

class Gatherer {
 public:
  Gatherer(const Table& table, const Plan& plan, const Bookkeeping& book, const std::vector<Condition>& where)
      : columns_(table, plan.schema, plan.acts), book_(book) {
    for (const Use& use : plan.uses) {
      if (const auto column = use.blank_rests ? table.find(use.column) : std::nullopt)
        columns_.rest_when_blank(*column);
    }
    for (const Condition& condition : where) {
      condition.check_column(table.columns());
      tests_.emplace_back(&condition, *table.find(condition.column()));
    }
  }

  void add(const Row& row) {
    Step step{.line = row.line(), .ending = book_.ending_in(row)};
    const Values situation = columns_.situation(row);
    const std::optional<Values> action = columns_.action(row, situation);
    step.acts = action.has_value();
    step.values = arena.keep(situation, action ? ValueView(*action) : ValueView{});
    step.situation_size = static_cast<std::uint32_t>(situation.size());
    step.reward = static_cast<float>(row.number(book_.reward).value_or(0));

    Key key = key_of(row);
    step.wanted = std::ranges::all_of(tests_, [&](const auto& test) {
      const auto label = key.second.find(row.table().columns()[test.second]);
      const std::string value = label != key.second.end() ? label->second : row.value(test.second);
      const bool word = value.empty() && test.first->names(row[test.second]);
      return test.first->holds(word ? row[test.second] : value);
    });
    const auto [entry, fresh] = run_of_.try_emplace(key, runs.size());
    set_time(row, fresh ? nullptr : &runs[entry->second], step);
    if (fresh || breaks(row, runs[entry->second], step)) {
      entry->second = runs.size();
      runs.push_back({key.first, key.second});
    }
    Run& run = runs[entry->second];
    run.last_row = rows_++;
    run.section = row.section;
    run.steps.push_back(step);
    last_ = std::move(key);
  }

  std::vector<Run> runs;
  Arena arena;

 private:
  using Key = std::pair<std::string, Labels>;

  Key key_of(const Row& row) {
    Key key;
    for (const std::size_t column : book_.episode) {
      if (row.value(column).empty()) row.refuse(column, "must name an episode; fill it in or remove the row");
      key.first.append(key.first.empty() ? "" : "-").append(row.value(column));
    }
    // People write a label once, and leave the cells below it empty.
    if (key.first == last_.first) key.second = last_.second;
    for (const std::size_t column : book_.labels) {
      if (row[column].empty()) continue;
      const std::string value = means_missing(row[column]) ? std::string(row[column]) : row.value(column);
      key.second[row.table().columns()[column]] =
          spellings_.try_emplace({column, value.size() > 1 ? folded(value) : value}, value).first->second;
    }
    return key;
  }

  void set_time(const Row& row, Run* run, Step& step) const {
    const Step* before = run != nullptr ? &run->steps.back() : nullptr;
    const auto lacks = [&](std::optional<std::size_t> column) { return column && row[*column].empty(); };
    if (!step.acts && before != nullptr && (lacks(book_.step) || lacks(book_.time))) {
      step.time = before->time;
      step.order = before->order + 0.5;
      return;
    }
    if (book_.time) step.time = book_.clock.seconds_in(row, *book_.time);
    if (book_.time && before != nullptr && row[*book_.time].find(':') != std::string_view::npos) {
      constexpr double day = 86400;
      const double fall = before->time - run->midnights - step.time;
      if (fall > 0.95 * day && fall < day && step.time < day) run->midnights += day;
      step.time += run->midnights;
    }
    const std::optional<double> order = book_.step ? row.number(*book_.step) : step.time;
    if (!order) row.refuse(*book_.step, "needs a number; fill it in or remove the row");
    step.order = *order;
    if (!book_.time) step.time = step.order;
  }

  bool breaks(const Row& row, const Run& run, const Step& step) const {
    const bool timed = book_.step || book_.time;
    // Where the header comes again the game was started again, unless the counting goes on.
    if (row.section != run.section && (timed ? step.order <= run.steps.back().order : book_.episode.empty()))
      return true;
    if (book_.start && truth_in(row, *book_.start)) return true;
    // Agents that play at once take turns in the rows. One that is away for longer has stopped.
    const std::size_t away = rows_ - run.last_row - 1;
    return book_.episode.empty() && away >= run_of_.size() && (!timed || away > 8);
  }

  SchemaColumns columns_;
  const Bookkeeping& book_;
  std::vector<std::pair<const Condition*, std::size_t>> tests_;
  std::map<Key, std::size_t> run_of_;  ///< The latest.
  Key last_;
  std::map<std::pair<std::size_t, std::string>, std::string> spellings_;  ///< The first of each label.
  std::size_t rows_ = 0;
};

/// Cuts runs into episodes where a row ends one, the clock starts again, or a row is not wanted.
class Cutter {
 public:
  Cutter(const Table& table, const Bookkeeping& book)
      : table_(table), book_(book), recording_(name_of_recording(table.path())) {}

  void cut(Run& run) {
    if (named() && book_.step) {
      if (!std::ranges::is_sorted(run.steps, {}, &Step::order))
        std::ranges::stable_sort(run.steps, {}, &Step::order);
      // LeRobot marks an episode's last two rows as done.
      for (auto step = run.steps.rbegin();
           step + 1 != run.steps.rend() && step->acts && run.steps.back().ending != Ending::unfinished;
           ++step) {
        if (std::exchange(step[1].ending, Ending::unfinished) == Ending::unfinished) break;
      }
    }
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
        if (!book_.step && !book_.time) step.time = static_cast<double>(count++);
        take(run, step);
      }
      if (step.ending != Ending::unfinished) count = 0;
    }
  }

  std::vector<Episode> episodes;             ///< With no samples.
  std::vector<std::span<const Step>> steps;  ///< Of each, within its run.

 private:
  bool named() const { return !book_.episode.empty(); }

  [[noreturn]] void refuse(const Run& run, const Step& step, const std::string& cause) const {
    const std::string episode =
        named() ? run.id : std::to_string(std::max<std::size_t>(episodes.size(), 1) - 1);
    throw Refusal(table_.place(step.line) + ", episode " + in_quotes(episode) + ": " + cause);
  }

  bool is_restart(const Run& run, const Step& before, const Step& step) const {
    const bool repeats =
        book_.step && step.order == before.order && (book_.steps_differ || (named() && !book_.time));
    const bool restarts = repeats || step.order < before.order || (book_.time && step.time < before.time);
    if (restarts && named() && (book_.step || before.ending == Ending::unfinished)) {
      refuse(run, step,
             (repeats ? "it repeats the step of line " : "its time is earlier than on line ") +
                 std::to_string(before.line) +
                 "; give each episode its own name and put its rows in order, or make that column a sensor "
                 "with --keep");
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
    episodes.back().final_situation = step.situation();
    if (step.ending != Ending::unfinished) episodes.back().ending = step.ending;
  }

  void take(const Run& run, const Step& step) {
    if (!step.wanted) {
      if (std::exchange(open_, false)) {
        episodes.back().final_situation = step.situation();
        episodes.back().ending = Ending::truncated;
      }
      return;
    }
    if (!open_) {
      const std::size_t piece = pieces_[run.id]++;
      episodes.push_back({.id = !named()     ? std::to_string(piece)
                                : piece == 0 ? run.id
                                             : run.id + "#" + std::to_string(piece + 1),
                          .recording = recording_,
                          .labels = run.labels});
      steps.emplace_back(&step, 0);
    }
    steps.back() = {steps.back().data(), steps.back().size() + 1};
    episodes.back().ending = step.ending;
    open_ = step.ending == Ending::unfinished;
  }

  const Table& table_;
  const Bookkeeping& book_;
  std::string recording_;
  std::map<std::string, std::size_t> pieces_;  ///< Episodes made of each id.
  bool open_ = false;                          ///< The last episode takes the next row.
};

/// The rows of a table, which become samples a few at a time.
struct HeldRows {
  Schema schema;
  Arena arena;
  std::vector<Run> runs;
  std::vector<std::span<const Step>> episodes;

  void visit(const PieceVisitor& visitor) const {
    const std::size_t at_once = samples_at_once(schema);
    std::vector<Sample> samples;
    for (std::size_t episode = 0; episode < episodes.size(); ++episode) {
      for (std::size_t first = 0; first < episodes[episode].size(); first += at_once) {
        samples.clear();
        for (const Step& step : episodes[episode].subspan(first) | std::views::take(at_once)) {
          const float* action = step.values + step.situation_size;
          samples.push_back({.time = step.time,
                             .situation = step.situation(),
                             .action = {action, action + schema.action_size()},
                             .reward = step.reward});
        }
        visitor({episode, first, samples});
      }
    }
  }
};

/// The cutter has already put the times in order.
void check_stream(const RecordingStream& stream) {
  must(stream.outline.check());
  stream.for_each_piece([&](const Piece& piece) {
    for (std::size_t at = 0; at < piece.samples.size(); ++at) {
      if (const Status fits = check_sample(stream.outline.schema, piece.samples[at]); !fits) {
        throw Refusal(fits.error().at("episode '" + stream.outline.episodes[piece.episode].id + "', sample " +
                                      std::to_string(piece.first + at)));
      }
    }
  });
}

}  // namespace

Tables::Contents read_episodes(const Table& table, const Plan& plan, const std::vector<Condition>& where,
                               const Progress& progress) {
  const Bookkeeping book(table, plan);
  Gatherer gatherer(table, plan, book, where);
  const auto cut = for_each_whole_row(table, [&](const Row& row) { gatherer.add(row); }, progress);
  Cutter cutter(table, book);
  for (Run& run : gatherer.runs) cutter.cut(run);

  const auto rows = std::make_shared<const HeldRows>(plan.schema, std::move(gatherer.arena),
                                                     std::move(gatherer.runs), std::move(cutter.steps));
  Tables::Contents contents{{{plan.schema, {}, std::move(cutter.episodes)},
                             {},
                             [rows](const PieceVisitor& visit) { rows->visit(visit); }}};
  for (const auto& steps : rows->episodes) contents.recording.lengths.push_back(steps.size());
  at_place(table.path().string(), [&] { check_stream(contents.recording); });
  if (rows->runs.empty()) contents.notes += table.path().string() + ": left out, since it has no rows\n";
  if (cut)
    contents.notes +=
        table.place(*cut) +
        ": left out the last row, which looks cut short; if it is whole, end it with a line break\n";
  return contents;
}

}  // namespace understudy::plain
