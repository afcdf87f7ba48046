#include "engine/game.hpp"

#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "engine/pace.hpp"
#include "games/eleven/ball.hpp"
#include "games/eleven/drill.hpp"
#include "games/eleven/formation.hpp"
#include "games/eleven/parts.hpp"
#include "games/eleven/sensors.hpp"
#include "games/eleven/state.hpp"
#include "games/eleven/words.hpp"

namespace understudy::eleven {
namespace {

constexpr double spell_seconds = 60;

Vec2 acceleration_for(const Intent& intent, const Player& player) {
  constexpr double response_seconds = 0.1;
  const Vec2 way = intent.destination.value_or(player.position) - player.position;
  const double gap = glm::length(way);
  const double closing = intent.arrive ? std::min(approach_speed(player, gap), 4 * gap) : player.top_speed;
  const Vec2 wanted =
      no_longer_than(std::min(intent.speed, player.top_speed), direction_of(way) * closing + intent.drift);
  const Vec2 change = (wanted - player.velocity) / response_seconds;
  return glm::dot(change, player.velocity) < 0 ? change : no_longer_than(player.acceleration, change);
}

void move(Player& player, const Intent& intent) {
  if (intent.placement) {
    player.position = intent.placement->position;
    player.velocity = intent.placement->velocity;
  } else {
    const Vec2 push = intent.acceleration ? *intent.acceleration : acceleration_for(intent, player);
    player.velocity =
        no_longer_than(top_speed, player.velocity + no_longer_than(top_acceleration, push) * tick);
    player.position += player.velocity * tick;
  }
  if (glm::length(player.velocity) > 0.5) player.heading = direction_of(player.velocity);
}

class ElevenControls final : public Controls {
 public:
  bool drivable(const World& world, PlayerId player) const override {
    return in_field(world.players[player]);
  }

  bool over(const World& world) const override {
    return state_of(world).drill ? drill_is_over(world) : world.time >= spell_seconds;
  }

  void interpret(const Input& input, const World& world, PlayerId player, Action& action) const override {
    const Player& self = world.players[player];
    const Vec2 wanted = input.destination
                            ? no_longer_than(self.top_speed, 1.5 * (*input.destination - self.position))
                            : input.stick * self.top_speed;
    action.assign(action_for(acceleration_towards(wanted, self), self));
  }
};

const ElevenControls eleven_controls;

class Eleven final : public Game {
 public:
  Eleven()
      : Game({.name = "soccer-11",
              .tick_seconds = tick,
              .ticks_per_decision = ticks_per_decision,
              .teachers = {"formation"},
              .artist = eleven::artist(),
              .controls = eleven_controls,
              .words = words,
              .grammar = &grammar(),
              .tracking = &tracked_sport()}) {}

  World start(const std::string& teacher, std::uint64_t seed) const override {
    require_one_of("teacher", teacher, teachers());
    return kick_off(seed);
  }
  void advance(World& world, std::span<const Intent> intents) const override {
    const std::optional<Track<Vec3>>& track = state_of(world).ball_track;
    const bool drill = state_of(world).drill && !track;
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      if (!world.players[id].lost)
        move(world.players[id], drill ? with_instinct(world, id, intents[id]) : intents[id]);
    }
    if (drill) return referee(world, intents);
    if (!track) return keep_ball_moving(world);
    const double next = world.time + tick - state_of(world).tracks_began;
    world.ball.position = track->position(next);
    world.ball.velocity = track->velocity(next);
  }

  const Schema& schema() const override { return eleven::schema(); }
  const Schema* earlier_schema() const override { return &eleven::earlier_schema(); }

  void sense(const World& world, PlayerId player, Situation& situation) const override {
    (situation.schema() == schema() ? eleven::sense : sense_as_earlier)(world, player, situation);
  }
  Intent intent_of(const Action& action, const World& world, PlayerId player) const override {
    return {.acceleration = turned_for(world.players[player].team, vector_of(action["acceleration"]))};
  }

  void fill_action(const Intent& intent, const World& world, PlayerId player, Action& action) const override {
    action.assign(action_for(*intent.acceleration, world.players[player]));
  }

  std::vector<std::string> rewards(int /*team*/) const override { return {"keep_the_ball"}; }
  void earnings(const World& world, int team, Values& earned) const override {
    earned = {static_cast<float>(state_of(world).possession[team])};
  }
};

const bool registered = register_game(std::make_unique<Eleven>());

}  // namespace
}  // namespace understudy::eleven
