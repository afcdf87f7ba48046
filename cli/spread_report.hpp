#pragma once

#include <nlohmann/json.hpp>

#include "engine/play/spread.hpp"

// Outcomes of plays, as `run` and `match` print them, in the game's own words.
namespace understudy::cli {

nlohmann::ordered_json json_of(const Outcome& outcome, const Game& game);
nlohmann::ordered_json json_of(const Spread& spread, const Game& game);
std::string text_of(const Outcome& outcome, const Game& game);
std::string text_of(const Spread& spread, const Game& game);

}  // namespace understudy::cli
