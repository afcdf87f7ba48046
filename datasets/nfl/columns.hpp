#pragma once

#include "datasets/table/headings.hpp"

namespace understudy::nfl {

inline bool is_tracking(const Table& table) {
  return find_column(table, {"playid"}) && find_column(table, {"frameid", "frame", "x"});
}

}  // namespace understudy::nfl
