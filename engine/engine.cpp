#include "engine/engine.hpp"

namespace understudy {
namespace {

void follow(Orders& orders, const Turn& turn, Intent& intent) {
  if (!orders.after.empty() && !turn.world.time_of(orders.after)) return;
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

void perform(Duty& duty, const Turn& turn, Intent& intent) {
  if (!std::exchange(duty.started, true)) {
    for (Cloned<Rule>& rule : duty.rules) rule->start(turn);
  }
  duty.done = duty.done || duty.rules.front()->finished(turn);
  for (Cloned<Rule>& rule : std::span(duty.rules).subspan(duty.done ? 1 : 0)) rule->steer(turn, intent);
}

}  // namespace

std::vector<Intent> gather_intents(const Game& game, World& world) {
  if (world.director) world.director->direct(game, world);
  std::vector<Intent> intents(world.players.size());
  for (PlayerId player = 0; player < intents.size(); ++player) {
    if (world.players[player].lost) continue;
    if (Orders& orders = world.orders[player]; orders.duty) {
      perform(*orders.duty, {game, world, player, &orders.duty->briefing}, intents[player]);
    } else {
      follow(orders, {game, world, player}, intents[player]);
    }
  }
  return intents;
}

void drive_by_hand(World& world, const std::function<bool(PlayerId)>& driven) {
  for (PlayerId player = 0; player < world.orders.size(); ++player) {
    Orders& orders = world.orders[player];
    if (orders.part == Orders::Part::apart) continue;
    const Orders::Part part = driven(player) ? Orders::Part::by_hand : Orders::Part::member;
    if (std::exchange(orders.part, part) != part && part == Orders::Part::member) orders.duty.reset();
  }
}

void apply_intents(const Game& game, World& world, std::span<const Intent> intents) {
  game.advance(world, intents);
  world.time = static_cast<double>(++world.tick) * game.tick_seconds();
}

void step(const Game& game, World& world) {
  apply_intents(game, world, gather_intents(game, world));
}

void step_until(const Game& game, World& world, double time) {
  while (world.time + game.tick_seconds() / 2 < time) step(game, world);
}

}  // namespace understudy
