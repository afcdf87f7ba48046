#include "datasets/table/numbers.hpp"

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

}  // namespace understudy
