#include "engine/play/stage.hpp"

#include "common/refusal.hpp"
#include "engine/play/check.hpp"
#include "engine/play/grammar.hpp"
#include "engine/play/rule_type.hpp"
#include "engine/team/teamwork.hpp"

namespace understudy {
namespace {

Orders orders_of(const Assignment& player, Workshop& workshop) {
  Orders orders;
  for (const WrittenStep& written : player.steps) {
    orders.steps.push_back(at_place(formatted("player '{}': step {}", player.name, orders.steps.size() + 1),
                                    [&] { return make_step(written, workshop); }));
  }
  return orders;
}

World written_world(const Play& play, std::uint64_t seed, Workshop& workshop) {
  World world = placed(play);
  world.random = Random(seed);
  world.luck = seed;
  for (const Assignment& player : play.players) world.orders.push_back(orders_of(player, workshop));
  workshop.game.info.grammar->set_up(play, world);
  return world;
}

}  // namespace

World placed(const Play& play) {
  const double unit = game_named(play.game).unit();
  World world;
  world.level = play.level;
  world.ball.lineup = play.ball.at * unit;
  world.ball.position = {world.ball.lineup, 0};
  for (const Assignment& player : play.players) {
    const Vec2 position = (play.ball.at + player.at) * unit;
    world.players.push_back(
        {.name = player.name,
         .role = player.role,
         .team = player.team,
         .position = position,
         .heading = {player.team == 0 ? 1 : -1, 0},
         .lineup = position,
         .neutral = player.neutral,
         .bib = player.bib.empty() && player.neutral ? std::string(kit_colours[0]) : player.bib});
  }
  return world;
}

World stage(const Play& play, std::uint64_t seed, const std::filesystem::path& folder, LoadedFiles* kept) {
  check_play(play);
  const Game& game = game_named(play.game);
  LoadedFiles fresh;
  Workshop workshop{game, folder, kept != nullptr ? *kept : fresh};
  World world = play.placed_by_game() ? opening_of(game, play.map.empty() ? "" : folder / play.map, seed)
                                      : written_world(play, seed, workshop);
  if (play.team_plays.empty()) return world;
  check_roles(play, world);
  Teamwork::install(std::make_shared<Script>(play, workshop), world);
  return world;
}

}  // namespace understudy
