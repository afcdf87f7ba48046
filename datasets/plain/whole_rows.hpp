#pragma once

#include "datasets/table/table.hpp"

namespace understudy::plain {

/// Visits each row, but for a last one that was cut short, as a game that is killed leaves its log. Returns
/// that row's line.
std::optional<std::size_t> for_each_whole_row(const Table& table, const RowVisitor& visit,
                                              const Progress& progress);

}  // namespace understudy::plain
