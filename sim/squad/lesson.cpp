#include "sim/squad/lesson.hpp"

#include "datasets/format.hpp"
#include "datasets/refusal.hpp"
#include "sim/engine.hpp"
#include "sim/squad/mission.hpp"
#include "sim/squad/sensors.hpp"
#include "sim/team/casting.hpp"
#include "sim/team_game.hpp"

namespace understudy::squad {
namespace {

std::vector<Episode> episodes_of(const Game& game, World& world, double seconds) {
  std::vector<Episode> episodes(map_of(world).squad.size());
  Situation situation(schema());
  Action action(schema());
  while (!game.outcome(world) && world.time < seconds) {
    const std::vector<Intent> intents = gather_intents(game, world);
    for (const PlayerId member : members_of(world, 0)) {
      if (!game.decides(world, member)) continue;
      sense(world, member, situation);
      fill_action(intents[member], world, member, action);
      episodes[member].samples.push_back({world.time, situation.values(), action.values()});
    }
    apply_intents(game, world, intents);
  }
  for (PlayerId member = 0; member < episodes.size(); ++member) {
    episodes[member].labels = {{"player", world.players[member].name}};
    episodes[member].ending =
        game.outcome(world) || world.players[member].lost ? Ending::terminated : Ending::truncated;
  }
  return episodes;
}

}  // namespace

void give_lesson(const Game& game, const Lesson& lesson, Sink& sink, const Progress& progress) {
  const double seconds = lesson.minutes * 60;
  double played = 0;
  for (std::size_t mission = 0; played < seconds - tick / 2; ++mission) {
    World world = taught_by(lesson.teacher, lesson_seed(lesson.seed, mission));
    for (Episode& episode : episodes_of(game, world, seconds - played)) {
      episode.id = formatted("{}/{}", mission + 1, episode.labels["player"]);
      must(sink.add_episode(std::move(episode)));
    }
    played += world.time;
    if (progress) progress(std::min(1.0, played / seconds));
  }
}

}  // namespace understudy::squad
