#include "engine/team_game.hpp"

#include <algorithm>
#include <array>

#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "engine/rules/learned.hpp"

namespace understudy {

namespace {

/// Hands a player to one rule while he is in the seat, and to another while he is not.
class Seated final : public CopyableRule<Seated> {
 public:
  Seated(const TeamGame& game, Cloned<Rule> rule, Cloned<Rule> otherwise, Seat seat)
      : game_(&game), rule_(std::move(rule)), otherwise_(std::move(otherwise)), seat_(seat) {}

  std::string_view name() const override { return (spell_ ? rule_ : otherwise_)->name(); }

  void steer(const Turn& turn, Intent& intent) override {
    const std::optional<long> spell = game_->spell_of(turn.world, turn.self, seat_);
    Rule& rule = *(spell ? rule_ : otherwise_);
    if (std::exchange(spell_, spell) != spell) rule.start(turn);
    rule.steer(turn, intent);
  }

 private:
  const TeamGame* game_;
  Cloned<Rule> rule_;
  Cloned<Rule> otherwise_;
  Seat seat_;
  std::optional<long> spell_;
};

}  // namespace

double Statistics::operator[](std::string_view measure) const {
  const Measure* found = find_named(measures, measure);
  if (found == nullptr) throw Refusal("there is no statistic '" + std::string(measure) + "'");
  return found->value();
}

Statistics& Statistics::operator+=(const Statistics& more) {
  goals += more.goals;
  if (measures.empty() && heat_maps.empty()) return *this = {goals, more.measures, more.heat_maps};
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

std::optional<long> TeamGame::spell_of(const World& world, PlayerId player, Seat /*seat*/) const {
  return controls().drivable(world, player) ? controls().period(world) : std::nullopt;
}

Team TeamGame::seated_team(const Cloned<Rule>& rule, Seat seat) const {
  Team team = teaching_team(teachers().front());
  for (Cloned<Rule>& script : team) script = std::make_unique<Seated>(*this, rule, std::move(script), seat);
  return team;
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
  World world = kick_off(seed);
  world.orders.resize(world.players.size());
  std::array next{home.begin(), away.begin()};
  for (PlayerId player = 0; player < world.players.size(); ++player) {
    world.orders[player] = Orders::of(*next[world.players[player].team]++);
  }
  return world;
}

const TeamGame& team_game_named(std::string_view name) {
  if (const auto* game = dynamic_cast<const TeamGame*>(&game_named(name))) return *game;
  std::vector<std::string> known;
  for (const Game* game : games()) {
    if (dynamic_cast<const TeamGame*>(game) != nullptr) known.push_back(game->info.name);
  }
  throw Refusal("the game '" + std::string(name) + "' has no matches; choose from " + listed(known));
}

}  // namespace understudy
