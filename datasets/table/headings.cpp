#include "datasets/table/headings.hpp"

#include <algorithm>
#include <cctype>

namespace understudy {
namespace {

bool spells(std::string_view column, std::string_view name) {
  for (const unsigned char letter : column) {
    if (std::isalnum(letter) == 0) continue;
    if (!name.starts_with(static_cast<char>(std::tolower(letter)))) return false;
    name.remove_prefix(1);
  }
  return name.empty();
}

}  // namespace

bool is_one_of(std::string_view column, Names names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return spells(column, name); });
}

std::optional<std::size_t> find_column(const Table& table, Names names) {
  for (const std::string_view name : names) {
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
      if (spells(table.columns()[column], name)) return column;
    }
  }
  return {};
}

std::string_view find_label(const Labels& labels, Names names) {
  for (const std::string_view name : names) {
    for (const auto& [column, value] : labels) {
      if (spells(column, name)) return value;
    }
  }
  return {};
}

}  // namespace understudy
