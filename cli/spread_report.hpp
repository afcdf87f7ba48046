#pragma once

#include <nlohmann/json.hpp>

#include "sim/play/spread.hpp"

// Outcomes of plays, as `run` and `match` print them.
namespace understudy::cli {

nlohmann::ordered_json json_of(const Outcome& outcome);
nlohmann::ordered_json json_of(const Spread& spread);
std::string text_of(const Spread& spread);

}  // namespace understudy::cli
