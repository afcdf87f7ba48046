#pragma once

#include "datasets/plain/profile.hpp"
#include "datasets/plain/tables.hpp"

namespace understudy::plain {

/// In the order that they are shown.
enum class Role : std::uint8_t {
  episode,
  step,
  time,
  start,
  terminated,
  truncated,
  done,
  reward,
  label,
  sensor,
  action,
  left_out
};

struct Use {
  std::string column;
  Role role = Role::sensor;
  std::string remark;        ///< For the user.
  bool blank_rests = false;  ///< An action whose empty cells mean that no key is down.
};

/// How to read a set of tables.
struct Plan {
  Schema schema;
  std::vector<Use> uses;
  bool acts = true;
  /// By the time column's name.
  std::map<std::string, Clock> clocks;

  /// The table's columns that have this role.
  std::vector<std::size_t> columns(const Table& table, Role role) const;
};

/// Their lists must be spread.
Plan plan_for(const std::vector<Table>& tables, const Choices& choices, const Progress& progress);

/// The sensor, or the actuators, that a column's values show it to be.
Sensor sensor_for(const Profile& column);
std::vector<Actuator> actuators_for(const Profile& column, bool blank_rests);
/// Whether an action's empty cells can stand for doing nothing, since nothing else in it does.
bool lacks_a_rest(const Profile& column);

/// Gathers a table's rows into episodes.
Tables::Contents read_episodes(const Table& table, const Plan& plan, const std::vector<Condition>& where,
                               const Progress& progress);

}  // namespace understudy::plain
