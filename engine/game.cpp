#include "engine/game.hpp"

#include <map>

#include "common/refusal.hpp"

namespace understudy {
namespace {

std::map<std::string_view, std::unique_ptr<const Game>>& registry() {
  static std::map<std::string_view, std::unique_ptr<const Game>> by_name;
  return by_name;
}

}  // namespace

bool register_game(std::unique_ptr<const Game> game) {
  const std::string_view name = game->name();
  if (registry().contains(name)) throw Refusal(formatted("two games are named '{}'; rename one", name));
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

const Game& default_game() {
  const std::vector<const Game*> all = games();
  return **std::ranges::find_if(all, [](const Game* game) { return !game->info.demo_teacher.empty(); });
}

const Game* game_with(const Schema& schema, const Labels& labels) {
  const Game* found = nullptr;
  for (const Game* game : games()) {
    const bool named = labels.contains("game") && labels.at("game") == game->name();
    if (game->senses(schema) && (found == nullptr || named)) found = game;
  }
  return found;
}

Situation Game::situation_of(const World& world, PlayerId player) const {
  Situation situation(schema());
  sense(world, player, situation);
  return situation;
}

std::optional<std::string> Game::scripted_teacher(const Labels& labels) const {
  const std::string named = label_in(labels, "teacher");
  return std::ranges::count(teachers(), named) > 0 ? std::optional(named) : std::nullopt;
}

std::uint64_t match_seed(std::uint64_t seed, std::size_t match) {
  return Random(seed, match).next() << 1;
}

std::uint64_t lesson_seed(std::uint64_t seed, std::size_t match) {
  return match_seed(seed, match) | 1;
}

}  // namespace understudy
