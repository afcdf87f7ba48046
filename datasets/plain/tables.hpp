#pragma once

#include "core/episode.hpp"
#include "datasets/condition.hpp"
#include "datasets/table/table.hpp"

// Tables with a row for each sample.
namespace understudy::plain {

/// A sensor or actuator for each column of the first table, of the kind that its values in all of them show.
/// With no `actions`, those are the columns named action, actions or action_*.
Schema infer_schema(const std::vector<Table>& tables, const std::vector<std::string>& actions,
                    const Progress& progress = {});

/// The one that `export` left beside the first table, unless actions are named; otherwise an inferred one.
Schema schema_for(const std::vector<Table>& tables, const std::vector<std::string>& actions,
                  const Progress& progress = {});

struct Contents {
  Recording recording;
  std::vector<std::string> unused_columns;
};

/// Rows that fail a condition are left out, and their episode is split there.
Contents read_table(const Table& table, const Schema& schema, const std::vector<Condition>& where = {},
                    const Progress& progress = {});

}  // namespace understudy::plain
