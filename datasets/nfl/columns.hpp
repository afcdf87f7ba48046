#pragma once

#include "datasets/table/headings.hpp"

namespace understudy::nfl {

inline bool is_tracking(const Table& table) {
  return find_column(table, {"playid"}) && find_column(table, {"frameid", "frame", "x"});
}

/// The 2026 Big Data Bowl's input files, which have no ball and no events, and stop at the throw.
inline bool is_before_throws(const Table& table) {
  return find_column(table, {"playerside"}) && !find_column(table, {"event"});
}

/// Its output files, which follow a few of the players while the ball is in the air.
inline bool is_after_throws(const Table& table) {
  return is_tracking(table) && find_column(table, {"nflid"}) &&
         !find_column(table, {"playerside", "club", "teamabbr", "team", "event", "s"});
}

}  // namespace understudy::nfl
