#pragma once

#include <initializer_list>

#include "core/episode.hpp"
#include "datasets/table/table.hpp"

// Vendors spell one column several ways (frame.id, frameId), so names are compared by their
// letters and digits in lower case.
namespace understudy {

using Names = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view column, Names names);
/// The first of these that the table has.
std::optional<std::size_t> find_column(const Table& table, Names names);
/// The value of the first of these that the labels have, or empty.
std::string_view find_label(const Labels& labels, Names names);

}  // namespace understudy
