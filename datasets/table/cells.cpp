#include "datasets/table/cells.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "common/text.hpp"

namespace understudy {
namespace {

/// Whether the text is digits in groups of three, such as -12,345.
bool is_grouped(std::string_view text, char separator) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  if (text.size() < 5 || text.size() % 4 == 0 || text.front() == '0') return false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const bool between = (text.size() - index) % 4 == 0;
    if (between ? text[index] != separator : text[index] < '0' || text[index] > '9') return false;
  }
  return true;
}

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

std::optional<Spelling> spelled_number(std::string_view cell) {
  if (const std::optional<double> plain = parse_number(cell)) {
    return Spelling{*plain, cell.find('.') != std::string_view::npos ? '.' : '\0', is_grouped(cell, '.')};
  }
  if (cell.starts_with("\xE2\x88\x92"))
    return spelled_number("-" + std::string(cell.substr(3)));  // A true minus sign.
  const std::size_t last = cell.find_last_of(".,");
  if (last == std::string_view::npos) return {};
  const char mark = cell[last];
  const char other = mark == '.' ? ',' : '.';
  std::string plain(cell);
  if (is_grouped(cell.substr(0, last), other)) std::erase(plain, other);
  std::ranges::replace(plain, ',', '.');
  const std::optional<double> value = parse_number(plain);
  if (!value) return {};
  return Spelling{*value, mark, is_grouped(cell, mark)};
}

bool means_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 7> words{"", "na", "n/a", "#n/a", "nan", "null", "none"};
  return std::ranges::any_of(words, [&](std::string_view word) { return same_ignoring_case(cell, word); });
}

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
