// Works out a schema from what a table's columns hold.
#include <algorithm>
#include <cmath>
#include <map>

#include "datasets/categories.hpp"
#include "datasets/files.hpp"
#include "datasets/plain/columns.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/progress.hpp"
#include "datasets/refusal.hpp"
#include "datasets/schema_file.hpp"
#include "datasets/text.hpp"

namespace understudy::plain {
namespace {

/// Such as "12%", "$5" or "2.5-": an amount, which as a category would lose its meaning.
bool is_decorated_number(std::string_view cell) {
  const auto is_letter = [](char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; };
  return cell.find_first_of("0123456789") != std::string_view::npos &&
         std::ranges::none_of(cell, is_letter) && cell.find_first_of("-+:/_", 1) >= cell.size() - 1;
}

/// The headings that pandas and R give their row numbers.
bool is_row_index(std::string_view heading) {
  return heading.empty() || heading == "Unnamed: 0" || heading == "__index_level_0__";
}

class Profile {
 public:
  Profile(std::string name, bool action) : name_(std::move(name)), action_(action) {}

  const std::string& name() const { return name_; }
  bool is_action() const { return action_; }

  void see(const Table& table, const Row& row, std::size_t column) {
    const std::string_view cell = row[column];
    if (cell.empty()) {
      ++empty_;
      return;
    }
    if (const auto known = values_.find(cell); known != values_.end()) {
      ++known->second;
    } else if (values_.size() <= max_inferred_categories) {
      values_.emplace(cell, 1);
    }
    if (const std::optional<Spelling> number = spelled_number(cell)) {
      ++numbers_;
      lowest_ = std::min(lowest_, number->value);
      highest_ = std::max(highest_, number->value);
      whole_ = whole_ && number->value == std::floor(number->value);
      if (ids_.size() <= few_values) ids_.insert(number->value);
    } else if (means_missing(cell)) {
      ++missing_words_;
    } else if (parse_truth(cell)) {
      ++truths_;
    } else {
      decorated_ += is_decorated_number(cell) ? 1 : 0;
      if (texts_++ == 0)
        first_text_ = table.place(row.line()) + ", column " + in_quotes(name_) + ": " + in_quotes(cell);
    }
  }

  /// Values are kept in single precision, which would merge numbers that differ only in their last digits.
  void check_precision(const Table& table) const {
    const bool choice = action_ && whole_ && ids_.size() <= few_values;
    if (texts_ > 0 || choice || highest_ <= lowest_ || highest_ - lowest_ > 1e-5 * std::abs(highest_)) return;
    throw Refusal(
        table.path().string() + ", column " + in_quotes(name_) + ": its values, " + number_text(lowest_) +
        " to " + number_text(highest_) +
        ", differ too little for their size; subtract the first from them all, or remove the column");
  }

  Sensor sensor() const {
    Sensor sensor = texts_ > 0    ? Sensor::category(name_, categories())
                    : truths_ > 0 ? Sensor::flag(name_)
                                  : Sensor::number(name_);
    sensor.optional = empty_ > 0 || (texts_ == 0 && missing_words_ > 0);
    return sensor;
  }

  Actuator actuator() const {
    if (texts_ > 0) return Actuator::category(name_, categories());
    if (truths_ > 0) return Actuator::button(name_);
    const bool choice = whole_ && !ids_.empty() && ids_.size() <= few_values;
    return choice ? numbered_choice(name_, ids_) : Actuator::number(name_);
  }

 private:
  std::vector<std::string> categories() const {
    if (numbers_ + decorated_ >= texts_) {
      throw Refusal(first_text_ +
                    " is not a plain number, in a column of numbers; correct it, or declare the "
                    "column a category with --schema");
    }
    if (values_.size() > max_inferred_categories) {
      throw Refusal(
          first_text_ + " is one of more than " + std::to_string(max_inferred_categories) +
          " different texts, too many for categories; remove the column, or choose columns with --schema");
    }
    // A word takes its commonest case. A lone letter keeps its own, since keys and pieces are told by that.
    std::map<std::string, std::string> spellings;
    for (const auto& [text, count] : values_) {
      std::string& usual =
          spellings.try_emplace(text.size() > 1 ? lower_case(text) : text, text).first->second;
      if (count >= values_.at(usual)) usual = text;
    }
    std::set<std::string> words;
    for (const auto& [key, usual] : spellings) words.insert(usual);
    return {words.begin(), words.end()};
  }

  std::string name_;
  bool action_;
  std::size_t empty_ = 0, missing_words_ = 0, numbers_ = 0, truths_ = 0, texts_ = 0, decorated_ = 0;
  bool whole_ = true;
  double lowest_ = HUGE_VAL, highest_ = -HUGE_VAL;
  std::set<double> ids_;
  std::map<std::string, std::size_t, std::less<>> values_;  ///< With how often each occurs.
  std::string first_text_;                                  ///< With its place.
};

std::set<std::size_t> action_columns(const Table& table, const std::vector<std::string>& actions) {
  const std::string known = "; the columns are " + listed(table.columns(), 60);
  std::set<std::size_t> columns;
  for (const std::string& name : actions) {
    const std::optional<std::size_t> column = table.find(trimmed(name));
    if (!column)
      throw Refusal(table.path().string() + ": --actions " + in_quotes(name) + " is not a column" + known);
    columns.insert(*column);
  }
  for (std::size_t column = 0; column < table.columns().size() && actions.empty(); ++column) {
    const std::string name = lower_case(table.columns()[column]);
    const std::string_view word = std::string_view(name).substr(0, name.find_first_of("_[. "));
    if (word == "action" || word == "actions") columns.insert(column);
  }
  if (columns.empty()) {
    throw Refusal(table.path().string() + ": say which columns are the actions, as in --actions " +
                  in_quotes(table.columns().back()) + ", or give --schema" + known);
  }
  return columns;
}

}  // namespace

Schema infer_schema(const std::vector<Table>& tables, const std::vector<std::string>& actions,
                    const Progress& progress) {
  const Table& first = tables.at(0);
  const std::set<std::size_t> acting = action_columns(first, actions);
  const Bookkeeping bookkeeping(first);
  std::vector<Profile> profiles;
  for (std::size_t column = 0; column < first.columns().size(); ++column) {
    if (is_row_index(first.columns()[column]) || (bookkeeping.has(column) && !acting.contains(column)))
      continue;
    profiles.emplace_back(first.columns()[column], acting.contains(column));
  }
  if (std::max(profiles.size() - std::min(profiles.size(), acting.size()), acting.size()) >
      Schema::max_values) {
    throw Refusal(first.path().string() + ": its columns pass the limit of " +
                  counted(Schema::max_values, "value") + " in a situation or action");
  }

  for (std::size_t index = 0; index < tables.size(); ++index) {
    const Table& table = tables[index];
    std::vector<std::pair<Profile*, std::size_t>> columns;
    for (Profile& profile : profiles) {
      if (const auto column = table.find(profile.name())) columns.emplace_back(&profile, *column);
    }
    const auto see = [&](const Row& row) {
      for (const auto& [profile, column] : columns) profile->see(table, row, column);
    };
    table.for_each_row(see, part_of(progress, index, tables.size()));
  }

  SchemaSpec spec;
  for (const Profile& profile : profiles) {
    profile.check_precision(first);
    profile.is_action() ? spec.actuators.push_back(profile.actuator())
                        : spec.sensors.push_back(profile.sensor());
  }
  const Result<Schema> schema = Schema::make(std::move(spec));
  if (!schema) throw Refusal(first.path().string() + ": " + schema.error().message);
  return *schema;
}

Schema schema_for(const std::vector<Table>& tables, const std::vector<std::string>& actions,
                  const Progress& progress) {
  const std::filesystem::path beside = schema_beside(tables.at(0).path());
  return actions.empty() && exists(beside) ? read_schema(beside) : infer_schema(tables, actions, progress);
}

}  // namespace understudy::plain
