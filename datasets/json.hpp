#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/situation.hpp"

namespace understudy {

/// Refuses text that is not JSON, is nested deeper than any of ours, or has a list of more values than a
/// situation.
nlohmann::json parse_json(std::string_view text);

/// Bytes that are not UTF-8, as users' names may hold, are replaced. Without `indent` it is one line.
std::string json_text(const auto& json, int indent = -1) {
  return json.dump(indent, ' ', false, std::remove_cvref_t<decltype(json)>::error_handler_t::replace);
}

/// With the keys of a schema file. Settings at their defaults are left out.
nlohmann::ordered_json schema_json(const Schema& schema);

/// Clears and fills `situation` from {SENSOR: value}. Refuses what does not fit its schema, by name.
void read_situation(const nlohmann::json& sensors, Situation& situation);

/// The same for {ACTUATOR: value}. Those that it leaves out are at rest.
void read_action(const nlohmann::json& actuators, Action& action);

/// {SENSOR: value}, as `read_situation` takes it.
nlohmann::json situation_json(const Schema& schema, ValueView situation);

nlohmann::json value_json(const Channel& channel, ValueView values);

/// {ACTUATOR: value}.
nlohmann::json action_json(const Schema& schema, ValueView action);
nlohmann::json action_json(const Action& action);

}  // namespace understudy
