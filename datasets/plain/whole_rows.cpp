// Tells a log's last row that was cut short from one that only lacks a line break.
#include <algorithm>
#include <set>

#include "common/text.hpp"
#include "datasets/categories.hpp"
#include "datasets/plain/columns.hpp"

namespace understudy::plain {
namespace {

/// Many whole files end with no line break too, so the last cell must be unlike those above it.
class LastColumn {
 public:
  void see(std::string_view cell) {
    ++rows_;
    if (words_.size() <= max_inferred_categories && !words_.contains(cell)) words_.emplace(cell);
    if (spelled_number(cell)) {
      ++numbers_;
      fewest_decimals_ = std::min(fewest_decimals_, decimals_of(cell));
      most_decimals_ = std::max(most_decimals_, decimals_of(cell));
    }
    lists_ += cell.ends_with(']') ? 1 : 0;
  }

  bool is_cut(std::string_view cell) const {
    if (rows_ == 0 || words_.contains(cell) || parse_truth(cell) || lower_case(cell) == "yes") return false;
    const bool settled = rows_ >= 10;
    if (spelled_number(cell))
      return settled && fewest_decimals_ == most_decimals_ && decimals_of(cell) < fewest_decimals_;
    if (cell.empty()) return false;
    if (lists_ == rows_) return !cell.ends_with(']');
    if (numbers_ == rows_) return spelled_number(std::string(cell) + "0").has_value();
    const auto spelled_alike = [&](const std::string& word) { return folded(word) == folded(cell); };
    if (std::ranges::any_of(words_, spelled_alike)) return false;
    const auto next = words_.lower_bound(cell);
    return settled && ((next != words_.end() && next->starts_with(cell) && 2 * words_.size() <= rows_) ||
                       (4 * words_.size() <= rows_ && numbers_ == 0));
  }

 private:
  static std::size_t decimals_of(std::string_view number) {
    const std::size_t mark = number.find_last_of(".,");
    return mark == std::string_view::npos ? 0 : number.size() - mark - 1;
  }

  std::size_t rows_ = 0, numbers_ = 0, lists_ = 0;
  std::size_t fewest_decimals_ = SIZE_MAX, most_decimals_ = 0;
  std::set<std::string, std::less<>> words_;
};

}  // namespace

std::optional<std::size_t> for_each_whole_row(const Table& table, const RowVisitor& visit,
                                              const Progress& progress) {
  std::optional<std::size_t> cut;
  LastColumn last;
  const auto check = [&](const Row& row) {
    const std::string_view cell = row[table.own_columns() - 1];
    if (row.unended && last.is_cut(cell)) return void(cut = row.line());
    last.see(cell);
    visit(row);
  };
  table.for_each_row(check, progress, [&](std::size_t line) { cut = line; });
  return cut;
}

}  // namespace understudy::plain
