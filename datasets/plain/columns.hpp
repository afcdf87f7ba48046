#pragma once

#include <set>

#include "core/situation.hpp"
#include "datasets/table/table.hpp"

namespace understudy::plain {

/// Visits each row, but for a last one that was cut short, as a game that is killed leaves its log. Returns
/// that row's line.
std::optional<std::size_t> for_each_whole_row(const Table& table, const RowVisitor& visit,
                                              const Progress& progress);

/// True, false, yes, no, 1 or 0.
bool truth_in(const Row& row, std::size_t column);
/// Where the 1 is, in a spread list of zeros and one 1.
std::optional<std::size_t> one_hot_in(const Row& row, std::size_t column);

/// Where a schema's values lie in a table. docs/importing.md says how the columns are named.
class SchemaColumns {
 public:
  /// Refuses a table that lacks a column, unless its sensor is optional. Unless it `acts`, every action is at
  /// rest.
  SchemaColumns(const Table& table, Schema schema, bool acts);

  bool uses(std::size_t column) const { return used_[column]; }
  bool is_action(std::size_t column) const { return used_[column] && !sensed_[column]; }
  /// Has the column's empty cells mean that its actuator is at rest.
  void rest_when_blank(std::size_t column) { resting_.insert(column); }
  Values situation(const Row& row) const;
  /// Nothing if the row leaves out its whole action, as an episode's last row may.
  std::optional<Values> action(const Row& row, ValueView situation) const;

 private:
  /// A column for each component; none if the table lacks them.
  using Components = std::vector<std::size_t>;
  /// The components of each field of one entity.
  using Slot = std::vector<Components>;
  class Finder;

  static bool is_vacant(const Row& row, const Slot& slot, const Sensor& list);
  float target_in(const Row& row, std::size_t column, const Actuator& actuator) const;

  Schema schema_;
  std::vector<Components> sensors_;
  std::vector<std::vector<Slot>> slots_;  ///< For each sensor; empty unless it is a list.
  std::vector<Components> actuators_;
  std::vector<bool> used_, sensed_;
  std::set<std::size_t> resting_;
};

}  // namespace understudy::plain
