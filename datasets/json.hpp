#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/situation.hpp"

namespace understudy {

/// With the keys of a schema file. Settings at their defaults are left out.
nlohmann::ordered_json schema_json(const Schema& schema);

/// Clears and fills `situation` from {SENSOR: value}. Refuses what does not fit its schema, by name.
void read_situation(const nlohmann::json& sensors, Situation& situation);

/// {ACTUATOR: value}.
nlohmann::json action_json(const Action& action);

}  // namespace understudy
