#include "engine/team/calling.hpp"

#include <cmath>

#include "common/refusal.hpp"
#include "engine/team/teamwork.hpp"

namespace understudy {

Schema calling_schema(const Play& play) {
  const SchemaSpec& game = game_named(play.game).schema().spec();
  return must(Schema::make({.sensors = game.sensors,
                            .actuators = {Actuator::category(std::string(call_actuator), calls_of(play, 0))},
                            .origin = game.origin}));
}

bool time_to_call(const Game& game, const World& world) {
  return world.tick % std::lround(seconds_between_calls / game.tick_seconds()) == 0;
}

std::optional<Sample> call_sample(const Game& game, const World& world, const Schema& schema) {
  const Run* run = Teamwork::of(world)->running(0);
  const std::optional<PlayerId> leader = run != nullptr ? run->leader(game, world) : std::nullopt;
  if (!leader) return std::nullopt;
  return Sample{.time = world.time,
                .situation = game.situation_of(world, *leader).values(),
                .action = Action(schema).choose(call_actuator, run->play->name).values()};
}

}  // namespace understudy
