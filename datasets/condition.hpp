#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/episode.hpp"

namespace understudy {

/// One `--where`: COLUMN OP VALUE, such as "down>=3" or "team=KC,NE".
class Condition {
 public:
  explicit Condition(std::string_view text);

  const std::string& column() const { return column_; }
  bool is_about(std::string_view column) const;
  /// The value of the label that it is about, or nullptr.
  const std::string* find_in(const Labels& labels) const;
  /// Whether this is one of its values.
  bool names(std::string_view value) const;
  bool negated() const { return comparison_ == "!="; }
  /// Numbers compare as numbers, and text ignoring case. A missing value is empty, and has no order.
  bool holds(std::string_view value) const;
  /// Refuses a column that is not one of these.
  void check_column(const std::vector<std::string>& known) const;

 private:
  std::string text_;
  std::string column_;
  std::string comparison_;
  std::vector<std::string> values_;
};

}  // namespace understudy
