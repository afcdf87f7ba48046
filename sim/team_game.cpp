#include "sim/team_game.hpp"

#include <algorithm>
#include <array>

#include "datasets/refusal.hpp"
#include "sim/rules/learned.hpp"

namespace understudy {

double Statistics::operator[](std::string_view measure) const {
  const Measure* found = find_named(measures, measure);
  if (found == nullptr) throw std::out_of_range("there is no statistic '" + std::string(measure) + "'");
  return found->value();
}

Statistics& Statistics::operator+=(const Statistics& more) {
  if (measures.empty()) return *this = more;
  goals += more.goals;
  for (std::size_t index = 0; index < measures.size(); ++index) {
    measures[index].total += more.measures[index].total;
    measures[index].over += more.measures[index].over;
  }
  for (std::size_t index = 0; index < heat_maps.size(); ++index) {
    std::vector<double>& cells = heat_maps[index].cells;
    std::ranges::transform(cells, more.heat_maps[index].cells, cells.begin(), std::plus());
  }
  return *this;
}

Team TeamGame::driven_team(const Driver& driver, Seat seat) const {
  check_schema(driver);
  return seated_team(std::make_unique<LearnedRule>(driver.clone()), seat);
}

void TeamGame::check_schema(const Driver& driver) const {
  if (driver.schema() == schema()) return;
  throw Refusal("its sensors and actuators are not " + std::string(name()) +
                "'s; learn it again from a recording of this game");
}

World TeamGame::line_up(const Team& home, const Team& away, std::uint64_t seed) const {
  World world = reset(seed);
  std::array next{home.begin(), away.begin()};
  for (PlayerId player = 0; player < world.players.size(); ++player) {
    world.orders[player] = Orders::of(*next[world.players[player].team]++);
  }
  return world;
}

const TeamGame& team_game_named(std::string_view name) {
  if (const auto* game = dynamic_cast<const TeamGame*>(&game_named(name))) return *game;
  std::string known;
  for (const Game* game : games()) {
    if (dynamic_cast<const TeamGame*>(game) != nullptr)
      known.append(known.empty() ? "" : ", ").append(game->name());
  }
  throw Refusal("the game '" + std::string(name) + "' has no matches; choose from " + known);
}

std::uint64_t match_seed(std::uint64_t seed, std::size_t match) {
  return Random(seed, match).next() << 1;
}

std::uint64_t lesson_seed(std::uint64_t seed, std::size_t match) {
  return match_seed(seed, match) | 1;
}

}  // namespace understudy
