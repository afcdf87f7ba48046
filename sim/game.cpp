#include "sim/game.hpp"

#include <map>

#include "datasets/refusal.hpp"

namespace understudy {
namespace {

std::map<std::string_view, std::unique_ptr<const Game>>& registry() {
  static std::map<std::string_view, std::unique_ptr<const Game>> by_name;
  return by_name;
}

}  // namespace

bool register_game(std::unique_ptr<const Game> game) {
  const std::string_view name = game->name();
  return registry().emplace(name, std::move(game)).second;
}

std::vector<const Game*> games() {
  std::vector<const Game*> all;
  for (const auto& [name, game] : registry()) all.push_back(game.get());
  return all;
}

const Game& game_named(std::string_view name) {
  if (const auto found = registry().find(name); found != registry().end()) return *found->second;
  std::string known;
  for (const Game* game : games()) known.append(known.empty() ? "" : ", ").append(game->name());
  throw Refusal("there is no game '" + std::string(name) + "'; choose from " + known);
}

}  // namespace understudy
