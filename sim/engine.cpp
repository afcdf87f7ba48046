#include "sim/engine.hpp"

namespace understudy {
namespace {

void follow(Orders& orders, const Turn& turn, Intent& intent) {
  for (; orders.current < orders.steps.size(); ++orders.current, orders.started = false) {
    RuleStep& rules = orders.steps[orders.current];
    if (!std::exchange(orders.started, true)) {
      for (Cloned<Rule>& rule : rules) rule->start(turn);
    }
    if (rules.front()->finished(turn)) continue;
    for (Cloned<Rule>& rule : rules) rule->steer(turn, intent);
    return;
  }
  intent.yields = true;
}

}  // namespace

std::vector<Intent> gather_intents(const Game& game, World& world) {
  std::vector<Intent> intents(world.players.size());
  for (PlayerId player = 0; player < intents.size(); ++player) {
    follow(world.orders[player], {game, world, player}, intents[player]);
  }
  return intents;
}

void apply_intents(const Game& game, World& world, std::span<const Intent> intents) {
  game.advance(world, intents);
  world.time = static_cast<double>(++world.tick) * game.tick_seconds();
}

void step(const Game& game, World& world) {
  apply_intents(game, world, gather_intents(game, world));
}

}  // namespace understudy
