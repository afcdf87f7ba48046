#include "datasets/table/csv_row.hpp"

#include "datasets/table/formats.hpp"

namespace understudy {

std::size_t CsvRow::take(std::string_view text) {
  cells.clear();
  rewritten_.clear();
  width = 0;
  for (std::size_t at = 0;; ++at) {
    const std::size_t start = at;
    // A doubled quote closes the cell and opens it again.
    for (; at < text.size() && text[at] == '"'; ++at) {
      at = text.find('"', at + 1);
      if (at == std::string_view::npos) return 0;
    }
    const std::size_t closed = at;
    while (at < text.size() && text[at] != separator_ && text[at] != '\n' && text[at] != '\r') ++at;
    if (at == text.size()) return 0;
    const std::string_view bare = text.substr(closed, at - closed);
    if (++width <= most_columns)
      cells.push_back(closed == start ? bare : unquoted(text.substr(start + 1, closed - start - 2), bare));
    if (text[at] != separator_) return at + (text.substr(at).starts_with("\r\n") ? 2 : 1);
  }
}

std::string_view CsvRow::unquoted(std::string_view inside, std::string_view after) {
  if (after.empty() && inside.find('"') == std::string_view::npos) return inside;
  std::string& cell = rewritten_.emplace_back();
  for (std::size_t at = 0; at < inside.size(); at += inside[at] == '"' ? 2 : 1) cell += inside[at];
  return cell.append(after);
}

}  // namespace understudy
