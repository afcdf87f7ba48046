#include "datasets/table/lists.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "datasets/table/numbers.hpp"

namespace understudy {
namespace {

/// Any other word before a bracket may be what tells "move(1)" from "attack(1)".
bool is_type_name(std::string_view word) {
  const std::string name = lower_case(word);
  return name == "array" || name == "tensor" || name.starts_with("np.") || name.starts_with("vec");
}

/// As in "(1,5, 2,5)", which is two numbers and not four.
bool has_decimal_commas(std::string_view cell) {
  const auto before_digit = [](char first, char second) {
    return first == ',' && second >= '0' && second <= '9';
  };
  return cell.find(", ") != std::string_view::npos && cell.find('.') == std::string_view::npos &&
         std::ranges::adjacent_find(cell, before_digit) != cell.end();
}

}  // namespace

std::optional<std::vector<std::string_view>> items_of(std::string_view cell) {
  if (!cell.ends_with(']') && !cell.ends_with(')')) return {};
  // Accountants write a negative number as (5).
  if (cell.starts_with('(') && cell.find(',') == std::string_view::npos) return {};
  if (has_decimal_commas(cell)) return {};
  constexpr std::string_view between = "[](), \t\r\n\"'";
  std::vector<std::string_view> items;
  for (std::size_t from = 0, to = 0;
       (from = cell.find_first_not_of(between, to)) != std::string_view::npos;) {
    to = cell.find_first_of(between, from);
    const std::string_view word = cell.substr(from, to - from);
    if (cell[to] == '(' && is_type_name(word)) continue;
    if (from == 0) return {};
    if (parse_number(word) || means_missing(word) || word == "inf" || word == "-inf") {
      items.push_back(word);
    } else if (const std::optional<bool> truth = parse_truth(word)) {
      items.emplace_back(*truth ? "1" : "0");
    } else if (!word.starts_with("dtype=") && !word.starts_with("device=")) {
      return {};
    }
  }
  return items;
}

}  // namespace understudy
