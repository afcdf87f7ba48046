#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "engine/engine.hpp"

namespace understudy {

namespace {

/// One for each player, though only those of team 0 whom a person could drive get samples.
std::vector<Episode> episodes_of(const Game& game, World& world, double seconds) {
  std::vector<Episode> episodes(world.players.size());
  Situation situation(game.schema());
  Action action(game.schema());
  const Controls& controls = game.controls();
  while (!controls.period(world) && !controls.over(world) && world.time < seconds) step(game, world);
  while (controls.period(world) && world.time < seconds) {
    const std::vector<Intent> intents = gather_intents(game, world);
    for (PlayerId id = 0; id < episodes.size(); ++id) {
      if (!controls.drivable_in(0, world, id) || !game.decides(world, id)) continue;
      game.sense(world, id, situation);
      game.fill_action(intents[id], world, id, action);
      episodes[id].samples.push_back({world.time, situation.values(), action.values()});
    }
    apply_intents(game, world, intents);
  }
  for (PlayerId id = 0; id < episodes.size(); ++id) {
    episodes[id].labels = {{"player", world.players[id].name}};
    episodes[id].ending =
        game.outcome(world) || world.players[id].lost ? Ending::terminated : Ending::truncated;
  }
  return episodes;
}

}  // namespace

void Game::record(const Lesson& lesson, Sink& sink, const Progress& progress) const {
  const double seconds = lesson.minutes * 60;
  double played = 0;
  for (std::size_t number = 0; played < seconds - tick_seconds() / 2; ++number) {
    World world = start(lesson.teacher, lesson_seed(lesson.seed, number));
    for (Episode& episode : episodes_of(*this, world, seconds - played)) {
      episode.id = formatted("{}/{}", number + 1, episode.labels["player"]);
      if (!episode.samples.empty()) must(sink.add_episode(std::move(episode)));
    }
    if (world.time <= 0)
      throw Refusal(formatted("{} is over as soon as it starts, so there is nothing to record", name()));
    played += world.time;
    if (progress) progress(std::min(1.0, played / seconds));
  }
}

}  // namespace understudy
