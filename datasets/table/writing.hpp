#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/result.hpp"

namespace understudy {

/// A missing number is NaN.
struct TableColumn {
  using Texts = std::vector<std::optional<std::string>>;

  std::string name;
  std::variant<std::vector<float>, std::vector<double>, std::vector<std::int64_t>, std::vector<bool>, Texts>
      cells;
};

/// In a CSV file, text that a spreadsheet would run as a formula gets an apostrophe in front, which Table
/// takes off again. It does not replace its file in one step.
Status write_csv(const std::vector<TableColumn>& columns, const std::filesystem::path& path);

/// Whether text needs that apostrophe.
bool looks_like_a_formula(std::string_view text);

}  // namespace understudy
