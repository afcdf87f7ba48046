#include "engine/game.hpp"

#include "common/refusal.hpp"
#include "engine/controls.hpp"
#include "games/eleven/formation.hpp"
#include "games/eleven/parts.hpp"
#include "games/eleven/sensors.hpp"
#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

constexpr double spell_seconds = 60;
constexpr double drag = 0.6;  // The share of its speed that a loose ball loses in a second.
constexpr double gravity = 9.81;

void move(Player& player, const Intent& intent) {
  if (intent.placement) {
    player.position = intent.placement->position;
    player.velocity = intent.placement->velocity;
  } else {
    const Vec2 way =
        no_longer_than(intent.speed, intent.destination.value_or(player.position) - player.position);
    const Vec2 push = intent.acceleration.value_or(acceleration_towards(way, player));
    player.velocity =
        no_longer_than(top_speed, player.velocity + no_longer_than(top_acceleration, push) * tick);
    player.position += player.velocity * tick;
  }
  if (glm::length(player.velocity) > 0.5) player.heading = direction_of(player.velocity);
}

/// To the nearer of two team-mates picked at random, and never quite true.
void pass(World& world, PlayerId kicker) {
  const Player& self = world.players[kicker];
  std::vector<Vec2> mates;
  for (const Player& mate : world.players) {
    if (&mate != &self && mate.team == self.team && in_field(mate))
      mates.push_back(mate.position - self.position);
  }
  if (mates.empty()) return;
  const Vec2 first = mates[world.random.below(mates.size())];
  const Vec2 second = mates[world.random.below(mates.size())];
  const Vec2 way = (glm::length(first) < glm::length(second) ? first : second) +
                   3.0 * Vec2{world.random.normal(), world.random.normal()};
  world.ball.velocity = {way * (1.2 * drag), glm::length(way) > 25 ? 7 : 0};
  state_of(world).last_kicker = kicker;
  state_of(world).kicked_at = world.time;
  world.announce("pass", kicker);
}

void play_ball(World& world) {
  State& state = state_of(world);
  Ball& ball = world.ball;
  ball.velocity -= Vec3(Vec2(ball.velocity) * drag, gravity) * tick;
  ball.position += ball.velocity * tick;
  if (ball.position.z < 0) ball.position.z = ball.velocity.z = 0;
  ball.position = {glm::clamp(Vec2(ball.position), -state.pitch / 2.0, state.pitch / 2.0), ball.position.z};
  if (state.last_kicker) state.possession[world.players[*state.last_kicker].team] += tick;
  if (world.time < state.kicked_at + 1) return;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& player = world.players[id];
    if (!player.lost && glm::distance(Vec3(player.position, 0), ball.position) < 0.8) return pass(world, id);
  }
}

class ElevenControls final : public Controls {
 public:
  bool drivable(const World& world, PlayerId player) const override {
    return in_field(world.players[player]);
  }

  bool over(const World& world) const override { return world.time >= spell_seconds; }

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
              .tracking = &tracked_sport()}) {}

  World start(const std::string& teacher, std::uint64_t seed) const override {
    require_one_of("teacher", teacher, teachers());
    return kick_off(seed);
  }
  void advance(World& world, std::span<const Intent> intents) const override {
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      if (!world.players[id].lost) move(world.players[id], intents[id]);
    }
    const std::optional<Track<Vec3>>& track = state_of(world).ball_track;
    if (!track) return play_ball(world);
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
