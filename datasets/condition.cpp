#include "datasets/condition.hpp"

#include <algorithm>
#include <ranges>

#include "common/refusal.hpp"

namespace understudy {
namespace {

std::optional<double> as_number(std::string_view text) {
  if (const std::optional<bool> truth = parse_truth(text)) return *truth ? 1 : 0;
  return parse_number(text);
}

}  // namespace

Condition::Condition(std::string_view text) : text_(text) {
  const std::size_t start = std::min(text.find_first_of("=!<>"), text.size());
  const std::size_t end = std::min(text.find_first_not_of("=!<>", start), text.size());
  column_ = trimmed(text.substr(0, start));
  comparison_ = text.substr(start, end - start);
  if (comparison_ == "==") comparison_ = "=";
  const std::string_view value = trimmed(text.substr(end));
  const bool equality = comparison_ == "=" || negated();
  const bool order = comparison_ == "<" || comparison_ == "<=" || comparison_ == ">" || comparison_ == ">=";
  if (column_.empty() || !(equality || (order && !value.empty()))) {
    throw Refusal("--where " + in_quotes(text) +
                  ": write COLUMN OP VALUE in quotes, with OP one of = != < <= > >=, as in 'down>=3'");
  }
  // The whole value counts too, since some hold commas: "1 RB, 1 TE, 3 WR".
  values_.emplace_back(value);
  if (order) return;
  for (const auto item : std::views::split(value, ','))
    values_.emplace_back(trimmed({item.begin(), item.end()}));
}

bool Condition::is_about(std::string_view column) const {
  return same_ignoring_case(column, column_);
}

const std::string* Condition::find_in(const Labels& labels) const {
  const auto found = std::ranges::find_if(labels, [&](const auto& label) { return is_about(label.first); });
  return found != labels.end() ? &found->second : nullptr;
}

bool Condition::names(std::string_view value) const {
  const std::optional<double> number = as_number(value);
  return std::ranges::any_of(values_, [&](const std::string& wanted) {
    return number ? number == as_number(wanted) : same_ignoring_case(value, wanted);
  });
}

bool Condition::holds(std::string_view value) const {
  if (comparison_ == "=" || negated()) return negated() != names(value);
  if (value.empty()) return false;
  const std::optional<double> number = as_number(value);
  const std::optional<double> limit = as_number(values_.front());
  if (number.has_value() != limit.has_value()) {
    throw Refusal("--where " + in_quotes(text_) + ": cannot compare it with " + in_quotes(value) +
                  ", since only one of them is a number");
  }
  const std::partial_ordering order =
      number ? *number <=> *limit : lower_case(value) <=> lower_case(values_.front());
  if (order == 0) return comparison_.ends_with('=');
  return (order < 0) == comparison_.starts_with('<');
}

void Condition::check_column(const std::vector<std::string>& known) const {
  if (std::ranges::any_of(known, [&](const std::string& column) { return is_about(column); })) return;
  throw Refusal("--where " + in_quotes(text_) + ": there is no column " + in_quotes(column_) +
                "; choose from " + listed(known, 300));
}

}  // namespace understudy
