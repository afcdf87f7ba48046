#include "datasets/plain/profile.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/progress.hpp"
#include "common/text.hpp"
#include "datasets/categories.hpp"
#include "datasets/plain/columns.hpp"

namespace understudy::plain {
namespace {

bool is_letter(char letter) {
  return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

/// Such as "12%", "$5" or "2.5-": an amount, which as a category would lose its meaning.
bool is_decorated_number(std::string_view cell) {
  return cell.find_first_of("0123456789") != std::string_view::npos &&
         std::ranges::none_of(cell, is_letter) && cell.find_first_of("-+:/_", 1) >= cell.size() - 1;
}

/// A list or a dictionary of them, which as a category would lose their meaning. A list of keys is a word.
bool packs_numbers(std::string_view cell) {
  return cell.find_first_of("0123456789") != std::string_view::npos &&
         (cell.starts_with('[') ? cell.find_first_of("'\"") == std::string_view::npos
                                : cell.starts_with('{') && cell.find(':') != std::string_view::npos);
}

bool has_an_email_address(std::string_view cell) {
  const std::size_t sign = cell.find('@', 1);
  if (sign == std::string_view::npos) return false;
  const std::size_t dot = cell.substr(0, cell.size() - 1).rfind('.');
  return dot != std::string_view::npos && dot > sign + 1 && std::ranges::any_of(cell.substr(dot), is_letter);
}

bool names_a_file(std::string_view cell) {
  static const std::set<std::string> endings{".jpg",  ".jpeg", ".png", ".bmp", ".gif", ".tif", ".tiff",
                                             ".webp", ".exr",  ".mp4", ".avi", ".mkv", ".mov", ".wav",
                                             ".npy",  ".npz",  ".pcd", ".ply", ".bin", ".pkl"};
  const std::size_t dot = cell.rfind('.');
  return dot != std::string_view::npos && endings.contains(lower_case(cell.substr(dot, 6)));
}

/// Which part of a date is the day is not known yet, so it takes the reading that is the shorter step.
std::optional<double> change_between(std::string_view before, std::string_view now) {
  const std::optional<Spelling> from = spelled_number(before);
  const std::optional<Spelling> to = spelled_number(now);
  if (from && to) return to->value - from->value;
  std::optional<double> change;
  for (const bool day_first : {false, true}) {
    const std::optional<Instant> start = instant_in(before, day_first);
    const std::optional<Instant> end = start ? instant_in(now, day_first) : std::nullopt;
    if (end && (!change || std::abs(end->seconds - start->seconds) < std::abs(*change)))
      change = end->seconds - start->seconds;
  }
  return change;
}

bool says_so(std::string_view cell) {
  return parse_truth(cell).value_or(parse_number(cell) == 1 || same_ignoring_case(cell, "yes"));
}

void see_time(Profile& profile, std::string_view cell) {
  const std::optional<Instant> by_month = instant_in(cell, false);
  const std::optional<Instant> by_day = by_month && !by_month->dated ? by_month : instant_in(cell, true);
  if (!by_month && !by_day) return;
  const Instant instant = by_month ? *by_month : *by_day;
  ++profile.instants;
  profile.dated += instant.dated ? 1 : 0;
  profile.timed += instant.timed ? 1 : 0;
  profile.only_day_first += by_month ? 0 : 1;
  profile.only_month_first += by_day ? 0 : 1;
  profile.either_first += by_month && by_day && by_month->seconds != by_day->seconds ? 1 : 0;
  profile.lowest = std::min(profile.lowest, instant.seconds);
  profile.highest = std::max(profile.highest, instant.seconds);
}

/// Compares each row of a table with the one before it in its episode.
class Follower {
 public:
  /// A profile for each of the table's own columns.
  Follower(const Table& table, std::vector<Profile*> profiles, const Choices& choices, Survey& survey)
      : table_(table), profiles_(std::move(profiles)), choices_(choices) {
    const auto chosen = [&](const std::string& name, std::size_t column) {
      return !name.empty() && table.find(name) == column;
    };
    for (std::size_t column = 0; column < profiles_.size(); ++column) {
      const auto among = [&](const std::vector<std::string>& names) {
        return std::ranges::any_of(names, [&](const std::string& name) { return chosen(name, column); });
      };
      const Hint hint = among(choices.keep) || among(choices.ignore) ? Hint::none : profiles_[column]->hint;
      if (choices.episode.empty() ? hint == Hint::episode : among(choices.episode))
        episode_.push_back(column);
      if (hint == Hint::terminated || hint == Hint::truncated || hint == Hint::done) ends_.push_back(column);
      if (chosen(choices.step, column) || (hint == Hint::step && !step_)) step_ = column;
      if (chosen(choices.time, column) ||
          (!clock_ && (hint == Hint::counter || hint == Hint::time || hint == Hint::elapsed)))
        clock_ = column;
    }
    if (step_) clock_ = step_;
    survey.has_episodes = survey.has_episodes || !episode_.empty();
    if (clock_ && survey.clock == nullptr) survey.clock = profiles_[*clock_];
  }

  void see(const Row& row) {
    if (last_rows_.empty()) choose_columns(row);
    std::string id;
    for (const std::size_t column : episode_) id.append(row.value(column)).push_back('\0');
    std::vector<std::string>& last = last_rows_[id];
    if (!last.empty()) compare(last, row);
    last.resize(watched_.size());
    for (std::size_t at = 0; at < watched_.size(); ++at) last[at] = row[watched_[at].column];
    if (std::ranges::any_of(ends_, [&](std::size_t column) { return says_so(row[column]); })) last.clear();
  }

 private:
  struct Watched {
    std::size_t column = 0;
    std::optional<std::size_t> present;
    std::set<std::string, std::less<>> left;  ///< Its first few values that gave way to another.
  };

  void choose_columns(const Row& row) {
    const std::optional<std::size_t> time = table_.find(choices_.time);
    std::set<std::size_t> actions;
    std::vector<std::string> names = choices_.actions;
    const Schema schema = choices_.schema.value_or(Schema());
    for (const Actuator& actuator : schema.actuators()) names.push_back(actuator.name);
    for (const std::string& name : names) actions.insert(table_.find(trimmed(name)).value_or(SIZE_MAX));
    for (std::size_t column = 0; column < profiles_.size(); ++column) {
      Profile& profile = *profiles_[column];
      const std::string before = before_next(profile.name);
      std::optional<std::size_t> present = before.empty() ? std::nullopt : table_.find(before);
      if (present >= profiles_.size()) present.reset();
      if (present) profile.present = profiles_[*present];
      if (column == clock_) clock_at_ = watched_.size();
      if (profile.hint != Hint::none || present || actions.contains(column) || column == clock_ ||
          column == time || parse_number(row[column]) > 1e9 || instant_in(row[column], true) ||
          instant_in(row[column], false))
        watched_.push_back({column, present});
    }
  }

  void compare(const std::vector<std::string>& last, const Row& row) {
    const auto change_at = [&](std::size_t at) { return change_between(last[at], row[watched_[at].column]); };
    double tick = clock_ ? change_at(clock_at_).value_or(1) : 1;
    // Rows may come in any order if they have an episode and a step.
    const double order = step_ && !episode_.empty() && tick < 0 ? -1 : 1;
    tick *= order;
    for (std::size_t at = 0; at < watched_.size(); ++at) {
      Watched& watched = watched_[at];
      Profile& profile = *profiles_[watched.column];
      const std::string_view cell = row[watched.column];
      if (const std::optional<double> change = change_at(at)) {
        profile.moves.count(*change * order);
        if (*change * order > 0 && profile.rises.size() < 1000) profile.rises.push_back(*change * order);
      }
      if (last[at].empty() && order > 0) profile.after_blanks.count(tick);
      if (cell != last[at] && !cell.empty() && !last[at].empty()) {
        profile.changes.count(tick);
        profile.returns = profile.returns || watched.left.contains(cell);
        if (watched.left.size() < max_inferred_categories) watched.left.insert(last[at]);
      }
      if (watched.present && (cell != last[at] || row[*watched.present] != last[at]))
        ++(row[*watched.present] == last[at] ? profile.foretold : profile.belied);
    }
  }

  const Table& table_;
  std::vector<Profile*> profiles_;
  const Choices& choices_;
  std::vector<std::size_t> episode_, ends_;
  std::optional<std::size_t> step_, clock_;
  std::size_t clock_at_ = 0;  ///< Among the watched.
  std::vector<Watched> watched_;
  std::unordered_map<std::string, std::vector<std::string>> last_rows_;  ///< Their watched cells, by episode.
};

}  // namespace

void Profile::see(const Row& row, std::size_t column) {
  const std::string_view cell = row[column];
  if (cell.empty()) {
    ++empty;
    return;
  }
  const Table::Items spread = row.table().items(column);
  if (spread.count > 0 && !means_missing(cell)) {
    ++numbers;
    if (items.empty()) {
      items.resize(spread.count);
      inner_lists = cell.starts_with("[[") ? std::ranges::count(cell, '[') - 1 : 0;
    }
    for (std::size_t at = 0; at < std::min(spread.count, items.size()); ++at)
      items[at].see(row, spread.first + at);
    const std::optional<std::size_t> place = one_hot_in(row, column);
    place ? void(hot.insert(static_cast<double>(*place))) : void(++not_one_hot);
    return;
  }
  const std::optional<Spelling> number = spelled_number(cell);
  if (const auto known = values.find(cell); known != values.end()) {
    ++known->second;
  } else if (values.size() <= (number ? few_values : max_inferred_categories)) {
    values.emplace(cell, 1);
  }
  if (number) {
    ++numbers;
    lowest = std::min(lowest, number->value);
    highest = std::max(highest, number->value);
    whole = whole && number->value == std::floor(number->value);
    if (ids.size() <= few_values) ids.insert(number->value);
  } else if (means_missing(cell)) {
    ++missing_words;
  } else if (parse_truth(cell)) {
    ++truths;
  } else {
    decorated += is_decorated_number(cell) ? 1 : 0;
    addresses += has_an_email_address(cell) ? 1 : 0;
    files += names_a_file(cell) ? 1 : 0;
    lists += packs_numbers(cell) ? 1 : 0;
    see_time(*this, cell);
    if (texts++ == 0)
      first_text = row.table().place(row.line()) + ", column " + in_quotes(row.table().columns()[column]) +
                   ": " + in_quotes(cell);
  }
}

bool Profile::is_flag() const {
  return items.empty() && std::ranges::all_of(values, [](const auto& value) {
           const std::string& cell = value.first;
           return says_so(cell) || parse_truth(cell) || parse_number(cell) == 0 ||
                  same_ignoring_case(cell, "no") || means_missing(cell);
         });
}

Survey survey_of(const std::vector<Table>& tables, const Choices& choices, const Progress& progress) {
  Survey survey;
  std::unordered_map<std::string, Profile*> by_name, by_word;
  for (std::size_t index = 0; index < tables.size(); ++index) {
    const Table& table = tables[index];
    std::vector<Profile*> profiles;
    for (std::size_t column = 0; column < table.own_columns(); ++column) {
      const std::string& name = table.columns()[column];
      Profile* profile = by_name[name] != nullptr ? by_name[name] : by_word[folded(name)];
      if (profile == nullptr || profile->tables.contains(index)) {
        profile = &survey.columns.emplace_back(Profile{.name = name, .hint = hint_of(name)});
        by_name[name] = by_word[folded(name)] = profile;
      }
      profile->tables.insert(index);
      if (table.layout().unread.contains(column)) profile->unread = table.layout().unread.at(column);
      profiles.push_back(profile);
    }
    if (index == 0) survey.in_first_table = survey.columns.size();
    Follower follower(table, profiles, choices, survey);
    const auto see = [&](const Row& row) {
      for (std::size_t column = 0; column < profiles.size(); ++column) profiles[column]->see(row, column);
      follower.see(row);
    };
    for_each_whole_row(table, see, part_of(progress, index, tables.size()));
  }
  return survey;
}

}  // namespace understudy::plain
