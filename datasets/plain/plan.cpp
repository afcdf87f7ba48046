// Settles what each column is: by the user's word, then by the schema, then by its heading and its values.
#include "datasets/plain/plan.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "datasets/categories.hpp"
#include "datasets/plain/columns.hpp"

namespace understudy::plain {
namespace {

constexpr double day_seconds = 86400;

bool runs_forward(const Profile& column) {
  return column.moves.rose > 3 * column.moves.fell;
}

bool counts_down(const Profile& column) {
  return column.moves.fell >= 3 && column.moves.fell > 3 * column.moves.rose;
}

/// A `row` that starts again in each episode is likelier a place on a board.
bool numbers_the_rows(const Profile& column) {
  const bool throughout = (column.highest - column.lowest + 1) * static_cast<double>(column.tables.size()) >=
                          static_cast<double>(column.numbers);
  return column.hint == Hint::row_number && column.whole && column.texts == 0 && column.moves.rose >= 2 &&
         column.moves.fell + column.moves.stayed == 0 &&
         (throughout || lower_case(column.name).starts_with('i'));
}

/// A date, or a count from 1970 or earlier.
bool is_absolute(const Profile& column) {
  return column.dated > 0 || column.lowest > 1e9;
}

/// Whatever its heading: a date and time, or seconds or milliseconds since 1970.
bool tells_the_date(const Profile& column) {
  const auto recent = [&](double in_a_second) {
    return column.lowest > 1.2e9 * in_a_second && column.highest < 2.2e9 * in_a_second;
  };
  return column.texts > 0 ? column.dated == column.filled() && column.timed > 0
                          : column.items.empty() && (recent(1) || recent(1e3));
}

/// Seconds in one of a time column's numbers, and what to call that.
std::pair<double, std::string> unit_of(const Profile& column, const Choices& choices) {
  std::vector<double> rises = column.rises;
  std::ranges::sort(rises);
  const double gap = rises.empty() ? 0 : rises[rises.size() / 2];
  const auto within = [](double value, double low, double high) { return value >= low && value < high; };
  double unit = choices.time_unit > 0 ? choices.time_unit : unit_in(column.name);
  if (unit == 0) {
    // Only in one unit is a large number a date of our own era.
    if (within(column.lowest, 6e17, 7e17) || within(column.lowest, 1.2e17, 1.5e17))
      return {1e-7, "in ticks of 100 ns"};
    if (within(column.lowest, 36526, 73051) && within(gap, 1e-9, 1e-4))
      return {day_seconds, "in a spreadsheet's days"};
    // Frames come 60 or 30 times a second, and not every 17 or 33 seconds.
    const bool frames =
        column.whole && column.lowest < 1e9 && (within(gap, 15.5, 17.5) || within(gap, 32, 34.5));
    unit = column.lowest >= 1e17             ? 1e-9
           : column.lowest >= 1e14           ? 1e-6
           : column.lowest >= 1e11 || frames ? 1e-3
                                             : 1;
    // Rows that come steadily this far apart may be slow turns, or frames in a finer unit.
    if (unit == 1 && gap >= 5 && rises.size() > 1 && !within(column.lowest, 1e9, 4e9) &&
        !choices.times_unused) {
      throw Refusal(
          formatted("it rises by about {0:.0f} from row to row, which could be seconds or milliseconds; give "
                    "--time-unit, such as ms or s, or put the unit in its heading, as in {1}",
                    gap, in_quotes(column.name + "_ms")));
    }
  }
  for (const char* name : {"minutes", "seconds", "milliseconds", "microseconds", "nanoseconds"}) {
    if (seconds_in_unit(name) == unit) return {unit, std::string("in ") + name};
  }
  return {unit, ""};
}

class Planner {
 public:
  Planner(const std::vector<Table>& tables, const Choices& choices, const Progress& progress)
      : tables_(tables), choices_(choices), file_(tables.at(0).path().string()) {
    take_choices();
    survey_ = survey_of(tables, choices, progress);
  }

  Plan plan() {
    Plan plan{.acts = !choices_.situations_only};
    if (std::ranges::all_of(survey_.columns, [](const Profile& column) { return column.filled() == 0; }))
      throw Refusal(file_ + ": the table has a header but no rows");
    for (const Profile& column : survey_.columns) plan.uses.push_back(use_of(column));
    leave_out_next_values(plan.uses);
    if (!choices_.schema) check_rows_are_steps(plan.uses);
    for (const Role role : {Role::episode, Role::step, Role::time, Role::reward}) keep_one(role, plan.uses);

    SchemaSpec spec;
    for (std::size_t at = 0; at < plan.uses.size(); ++at) {
      Use& use = plan.uses[at];
      const Profile& column = survey_.columns[at];
      if (use.role == Role::time) plan.clocks[use.column] = clock_for(column, use);
      if (use.role == Role::action)
        use.blank_rests = within_episodes(column.after_blanks, plan.uses) > 0 && lacks_a_rest(column);
      if (use.role != Role::sensor && use.role != Role::action) continue;
      if (choices_.schema ? !chosen_.contains(use.column) : at >= survey_.in_first_table) {
        use = {use.column, Role::left_out, choices_.schema ? "not in the schema" : "not in the first table"};
      } else if (!choices_.schema) {
        add_channels(column, use, spec);
      }
    }
    plan.schema = choices_.schema ? *choices_.schema : schema_of(spec, plan.uses);
    return plan;
  }

 private:
  void take_choices() {
    const auto choose = [&](const std::vector<std::string>& names, Role role, const std::string& option) {
      for (const std::string& name : names) {
        if (name.empty()) continue;
        bool found = false;
        for (const Table& table : std::span(tables_).first(role == Role::action ? 1 : tables_.size())) {
          const std::optional<std::size_t> column = table.find(trimmed(name));
          if (!column || *column >= table.own_columns()) continue;
          found = true;
          if (chosen_.try_emplace(table.columns()[*column], role).first->second != role)
            throw Refusal(formatted("{}: {} {} has another role already; give it only one", file_, option,
                                    in_quotes(name)));
        }
        if (!found)
          throw Refusal(
              formatted("{}: {} {} is not a column{}", file_, option, in_quotes(name), known_columns()));
      }
    };
    if (choices_.schema) {
      // A column that the schema claims is nothing else: a "time" sensor may well count down.
      const SchemaColumns columns(tables_[0], *choices_.schema, !choices_.situations_only);
      for (std::size_t column = 0; column < tables_[0].own_columns(); ++column) {
        if (columns.uses(column))
          chosen_[tables_[0].columns()[column]] = columns.is_action(column) ? Role::action : Role::sensor;
      }
    }
    choose(choices_.actions, Role::action, "--actions");
    choose(choices_.episode, Role::episode, "--episode-column");
    choose({choices_.step}, Role::step, "--step-column");
    choose({choices_.time}, Role::time, "--time-column");
    choose({choices_.reward}, Role::reward, "--reward-column");
    choose(choices_.labels, Role::label, "--labels");
    choose(choices_.keep, Role::sensor, "--keep");
    choose(choices_.ignore, Role::left_out, "--ignore");
    const auto is_action = [](const std::string& name) { return hint_of(name) == Hint::action; };
    if (choices_.schema || !choices_.actions.empty() || std::ranges::any_of(own_headings(), is_action))
      return;
    throw Refusal(formatted("{}: say which columns are the actions, as in --actions {}, or give --schema{}",
                            file_, in_quotes(own_headings().back()), known_columns()));
  }

  std::span<const std::string> own_headings() const {
    return std::span(tables_[0].columns()).first(tables_[0].own_columns());
  }

  std::string known_columns() const {
    return (tables_[0].layout().headed ? "; the columns are " : "; it has no header, so the columns are ") +
           listed({own_headings().begin(), own_headings().end()}, 60);
  }

  Use use_of(const Profile& column) const {
    const auto use = [&](Role role, std::string remark = {}) {
      return Use{column.name, role, std::move(remark)};
    };
    if (const auto found = chosen_.find(column.name); found != chosen_.end())
      return use(found->second, found->second == Role::left_out ? "as asked" : "");
    if (column.hint == Hint::action && choices_.actions.empty() && !choices_.schema) return use(Role::action);
    if (column.hint == Hint::row_index)
      return use(Role::left_out, column.name.empty() ? "no heading" : "numbers the rows");
    if (!column.unread.empty()) return use(Role::left_out, column.unread);
    if (column.filled() == 0) return use(Role::left_out, "empty");
    if (const std::optional<Role> role = bookkeeping_role(column)) return use(*role);
    if (numbers_the_rows(column)) return use(Role::left_out, "numbers the rows");
    if (column.hint == Hint::remark && column.texts > 0 && !choices_.schema)
      return use(Role::left_out, "remarks");
    if (is_label(column) && !column.returns && column.changes.rose >= 20 &&
        2 * column.changes.rose > column.filled())
      return use(Role::left_out, "names the rows");
    // A schema's author has chosen what to keep, and a label may be somebody's name.
    if (is_label(column))
      return choices_.schema && !choices_.situations_only ? use(Role::sensor) : use(Role::label);
    if (column.hint == Hint::outcome) return use(Role::left_out, "follows the action");
    if (column.addresses > 0) return use(Role::left_out, "has e-mail addresses");
    if (2 * column.files > column.texts) return use(Role::left_out, "names files");
    if (2 * column.dated > column.texts) return use(Role::left_out, "dates");
    const bool varied = column.values.size() > max_inferred_categories ||
                        (column.texts >= 20 && 10 * column.values.size() > 9 * column.texts);
    if (varied && column.texts > 2 * (column.numbers + column.decorated + column.lists + column.instants))
      return use(Role::left_out, "too many different texts");
    const bool clock_like = column.hint == Hint::time || column.hint == Hint::step;
    return use(Role::sensor, !clock_like           ? ""
                             : counts_down(column) ? "it counts down"
                                                   : "it does not count up");
  }

  std::optional<Role> bookkeeping_role(const Profile& column) const {
    const Moves& moves = column.moves;
    const bool counts = runs_forward(column) && (moves.fell == 0 || !survey_.has_episodes);
    const std::string name = lower_case(column.name);
    const auto role_if = [](bool holds, Role role) { return holds ? std::optional(role) : std::nullopt; };
    const auto marks = [&](Role role) {
      check_single(column);
      return role_if(column.is_flag() || name == "done" || name == "terminated" || name == "truncated", role);
    };
    if (column.hint == Hint::reward) check_single(column);
    switch (column.hint) {
      case Hint::episode:
        return choices_.episode.empty() ? Role::episode : Role::label;
      case Hint::step:
        return role_if(column.items.empty() && (column.whole || name == "step") &&
                           (survey_.has_episodes || moves.rose >= moves.fell) &&
                           (moves.rose > 0 || moves.stayed == 0 || survey_.has_episodes),
                       Role::step);
      case Hint::counter:
        return role_if(counts && column.whole && column.texts == 0, Role::step);
      case Hint::time:
        if (counts_down(column) && is_absolute(column)) {
          throw Refusal(
              formatted("{}, column {}: the newest row comes first; sort the rows from oldest to newest",
                        file_, in_quotes(column.name)));
        }
        // In an episode, a time that goes back now and then is a fault in the rows' order, and is refused
        // later.
        return role_if(
            column.items.empty() && !counts_down(column) &&
                (survey_.has_episodes || moves.fell < 3 || moves.rose > moves.fell + (moves.fell / 2)),
            Role::time);
      case Hint::elapsed:
        return role_if(counts, Role::time);
      case Hint::start:
        return marks(Role::start);
      case Hint::terminated:
        return marks(Role::terminated);
      case Hint::truncated:
        return marks(Role::truncated);
      case Hint::done:
        return marks(Role::done);
      case Hint::reward:
        return role_if(column.numbers >= column.texts + column.truths, Role::reward);
      default:
        return role_if(counts && tells_the_date(column) && moves.rose > moves.stayed / 100, Role::time);
    }
  }

  void check_single(const Profile& column) const {
    if (!column.items.empty() || column.lists > 0) refuse_as_episodes(column);
  }

  /// Lists of actions beside as many lists of observations, or one more.
  void check_rows_are_steps(const std::vector<Use>& uses) const {
    constexpr std::size_t fewest_steps = 5;
    for (std::size_t at = 0; at < uses.size(); ++at) {
      const Profile& action = survey_.columns[at];
      const std::size_t steps = action.inner_lists > 0 ? action.inner_lists : action.items.size();
      if (uses[at].role != Role::action || steps < fewest_steps || action.not_one_hot == 0) continue;
      for (const Profile& other : survey_.columns) {
        if (other.hint != Hint::action && &other != &action && other.inner_lists - steps <= 1)
          refuse_as_episodes(action);
      }
    }
  }

  [[noreturn]] void refuse_as_episodes(const Profile& column) const {
    throw Refusal(
        formatted("{}, column {}: it holds lists, so a row seems to be a whole episode or several agents; "
                  "give each step of each agent a row of its own",
                  file_, in_quotes(column.name)));
  }

  bool is_label(const Profile& column) const {
    if (2 * column.addresses > column.filled() || (column.dated == column.filled() && column.timed == 0))
      return true;
    const bool named = column.texts > 0 && column.lists == 0;
    if (!named && (column.numbers == 0 || !column.whole || !column.items.empty())) return false;
    const Moves& changes = column.changes;
    // It changes between episodes, between the agents of one tick, or after each of a few long stretches.
    const bool steady = changes.rose <= changes.stayed ||
                        (!survey_.has_episodes && !column.returns && 10 * changes.rose <= column.filled());
    const bool still = steady && (changes.fell == 0 || survey_.clock == nullptr ||
                                  !counts_down(*survey_.clock) || !column.returns);
    return column.hint == Hint::identity || (column.hint == Hint::person && (named || still)) ||
           (column.hint == Hint::group && still) || (column.hint == Hint::task && column.values.size() == 1);
  }

  /// Unless the clock was one after all, its falling began no episode.
  std::size_t within_episodes(const Moves& moves, const std::vector<Use>& uses) const {
    const bool restarts =
        survey_.clock != nullptr && std::ranges::any_of(uses, [&](const Use& use) {
          return use.column == survey_.clock->name && (use.role == Role::step || use.role == Role::time);
        });
    return moves.rose + moves.stayed + (restarts ? 0 : moves.fell);
  }

  /// `next_ball` is the ball of the next row, but `next_gate` is a sensor. Shuffled rows cannot show which,
  /// so it is enough that every sensor has such a twin.
  void leave_out_next_values(std::vector<Use>& uses) const {
    std::set<const Profile*> twinned;
    for (const Profile& column : survey_.columns) twinned.insert(column.present);
    bool all = twinned.size() > 2;
    bool shuffled = false;
    for (std::size_t at = 0; at < uses.size(); ++at) {
      const Profile& column = survey_.columns[at];
      all = all && (uses[at].role != Role::sensor || column.present != nullptr || twinned.contains(&column));
      shuffled = shuffled ||
                 (column.belied > column.foretold &&
                  2 * (column.changes.fell + column.changes.stayed + column.changes.rose) > column.belied);
    }
    for (std::size_t at = 0; at < uses.size(); ++at) {
      const Profile& column = survey_.columns[at];
      if (uses[at].role != Role::sensor || column.present == nullptr || chosen_.contains(column.name))
        continue;
      // Where the rows cannot tell, the heading must be plain: `nx` may be a surface's normal.
      const bool untold = (all && shuffled) || column.foretold + column.belied == 0;
      if ((untold && lower_case(column.name).find("next") != std::string::npos) ||
          column.foretold > column.belied)
        uses[at] = {column.name, Role::left_out, "follows the action"};
    }
  }

  /// A table has one of each. The user's comes first, and then the one with the plainest heading.
  void keep_one(Role role, std::vector<Use>& uses) const {
    std::vector<std::size_t> rivals;
    for (std::size_t at = 0; at < uses.size(); ++at) {
      if (uses[at].role == role) rivals.push_back(at);
    }
    std::ranges::stable_sort(rivals, {}, [&](std::size_t at) {
      const Profile& column = survey_.columns[at];
      return std::tuple(!chosen_.contains(column.name), column.hint == Hint::none, column.hint,
                        column.name.size());
    });
    std::set<std::size_t> served;
    for (const std::size_t at : rivals) {
      const Profile& column = survey_.columns[at];
      if (!chosen_.contains(column.name) &&
          std::ranges::any_of(column.tables, [&](std::size_t table) { return served.contains(table); })) {
        uses[at] = {column.name, Role::left_out,
                    role == Role::reward ? "a second reward" : "a second counter or clock"};
      } else {
        served.insert(column.tables.begin(), column.tables.end());
      }
    }
  }

  Clock clock_for(const Profile& column, Use& use) const {
    const bool unsettled = column.either_first > 0 && column.only_day_first + column.only_month_first == 0;
    if (unsettled && std::floor(column.lowest / day_seconds) != std::floor(column.highest / day_seconds))
      throw Refusal(
          column.first_text +
          " may have its day or its month first, and no other row shows which; write dates as 2024-01-31");
    if (column.numbers == 0) return {.day_first = column.only_day_first > 0};
    const auto [unit, words] = at_place(formatted("{}, column {}", file_, in_quotes(column.name)),
                                        [&] { return unit_of(column, choices_); });
    use.remark = words;
    return {unit, column.only_day_first > 0};
  }

  void add_channels(const Profile& column, const Use& use, SchemaSpec& spec) const {
    const std::string place = formatted("{}, column {}: ", file_, in_quotes(column.name));
    if (!column.unread.empty())
      throw Refusal(formatted("{}it cannot be read ({}); save it as plain numbers", place, column.unread));
    // Values are kept in single precision, which would merge numbers that differ only in their last digits.
    const bool choice = use.role == Role::action && column.whole && column.ids.size() <= few_values;
    const double range = column.highest - column.lowest;
    if (column.texts == 0 && !choice && range > 0 && range <= 1e-5 * std::abs(column.highest)) {
      throw Refusal(
          formatted("{}its values, {} to {}, differ too little for their size; subtract the first from them "
                    "all, name it with --time-column, or leave it out with --ignore",
                    place, number_text(column.lowest), number_text(column.highest)));
    }
    if (use.role == Role::sensor) return spec.sensors.push_back(sensor_for(column));
    std::ranges::move(actuators_for(column, use.blank_rests), std::back_inserter(spec.actuators));
  }

  Schema schema_of(const SchemaSpec& spec, const std::vector<Use>& uses) const {
    if (spec.sensors.empty()) {
      std::vector<std::string> others;
      for (const Use& use : uses) {
        if (use.role != Role::action)
          others.push_back(use.remark.empty() ? use.column : formatted("{} ({})", use.column, use.remark));
      }
      throw Refusal(
          file_ + ": no column is a sensor; record numbers that describe the game" +
          (others.empty() ? "" : ", or make one of these a sensor with --keep: " + listed(others, 20)));
    }
    return at_place(file_, [&] { return must(Schema::make(spec)); });
  }

  const std::vector<Table>& tables_;
  const Choices& choices_;
  std::string file_;
  std::map<std::string, Role> chosen_;
  Survey survey_;
};

}  // namespace

std::vector<std::size_t> Plan::columns(const Table& table, Role role) const {
  std::vector<std::size_t> found;
  for (const Use& use : uses) {
    if (const auto column = use.role == role ? table.find(use.column) : std::nullopt)
      found.push_back(*column);
  }
  return found;
}

Plan plan_for(const std::vector<Table>& tables, const Choices& choices, const Progress& progress) {
  if (tables.at(0).own_columns() > Schema::max_values + 1000 && !choices.schema) {
    throw Refusal(tables[0].path().string() + ": its columns pass the limit of " +
                  counted(Schema::max_values, "value") + " in a situation or action");
  }
  return Planner(tables, choices, progress).plan();
}

}  // namespace understudy::plain
