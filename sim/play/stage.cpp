#include "sim/play/stage.hpp"

#include "sim/play/check.hpp"
#include "sim/play/grammar.hpp"
#include "sim/play/rule_type.hpp"
#include "sim/play/wording.hpp"

namespace understudy {
namespace {

Orders orders_of(const Assignment& player, Workshop& workshop) {
  Orders orders;
  for (const WrittenStep& written : player.steps) {
    RuleStep& step = orders.steps.emplace_back();
    for (const WrittenRule& rule : leader_first(written)) {
      step.push_back(
          at_place(std::format("player '{}': step {}: {}", player.name, orders.steps.size(), rule.type),
                   [&] { return rule_type(rule.type).make(Parameters(rule, workshop)); }));
    }
  }
  return orders;
}

}  // namespace

World stage(const Play& play, std::uint64_t seed, const std::filesystem::path& folder, LoadedFiles* kept) {
  check_play(play);
  const Game& game = game_named(play.game);
  LoadedFiles fresh;
  Workshop workshop{game, folder, kept != nullptr ? *kept : fresh};
  World world{.random = Random(seed), .luck = seed};
  world.ball.lineup = play.ball.at * game.unit();
  world.ball.position = {world.ball.lineup, 0};
  for (const Assignment& player : play.players) {
    const Vec2 position = (play.ball.at + player.at) * game.unit();
    world.players.push_back({.name = player.name,
                             .role = player.role,
                             .team = player.team,
                             .position = position,
                             .heading = {player.team == 0 ? 1 : -1, 0},
                             .lineup = position});
    world.orders.push_back(orders_of(player, workshop));
  }
  game.set_up(play, world);
  return world;
}

}  // namespace understudy
