#include "common/refusal.hpp"
#include "engine/artist.hpp"
#include "engine/controls.hpp"
#include "engine/team_game.hpp"

// The example game: two pairs of runners race for a coin, which then appears somewhere else.
namespace understudy::treasure {

namespace {

constexpr double tick = 1.0 / 30;
constexpr double half_side = 10;
constexpr double radius = 0.5;
constexpr double speed = 5;

/// What the world lacks, kept in its `game_state`. The coin is the world's ball.
using Score = std::array<int, 2>;

/// How its situations are put to a person. docs/schema.md gives the keys.
constexpr std::string_view words = R"(
actions = {move = "runs {}"}
landmarks = {coin = "to the coin"}
directions = ["right", "up", "left", "down"]
places = [{name = "in the middle", "self.x" = [-4, 4], "self.y" = [-4, 4]}, {name = "near the edge"}]
circumstances = [[{name = "with the coin close", coin = [0, 5]}, {name = "with the coin far off"}]]
labels = {self = "where he is", coin = "the coin", mate = "his mate", near_rival = "the nearer rival", far_rival = "the other rival", move = "running"}
)";

// Players 0 and 1 are team 0, and 2 and 3 are team 1.
PlayerId mate_of(PlayerId player) {
  return player ^ 1;
}

double gap_to_coin(const World& world, PlayerId player) {
  return glm::distance(world.players[player].position, Vec2(world.ball.position));
}

Vec2 anywhere(Random& random) {
  return (half_side - 1) * Vec2{random.uniform(-1, 1), random.uniform(-1, 1)};
}

/// The scripted teachers. Greedy ones both chase. Of patient ones, the further waits in the middle.
class Script final : public CopyableRule<Script> {
 public:
  explicit Script(bool patient) : patient_(patient) {}
  std::string_view name() const override { return waiting_ ? "wait" : "chase"; }
  void steer(const Turn& turn, Intent& intent) override {
    // It reacts no sooner than a policy can.
    if (turn.game.decides(turn.world, turn.self)) {
      waiting_ = patient_ && gap_to_coin(turn.world, mate_of(turn.self)) < gap_to_coin(turn.world, turn.self);
      destination_ = waiting_ ? Vec2{} : Vec2(turn.world.ball.position);
    }
    intent.destination = destination_;
  }

 private:
  bool patient_;
  bool waiting_ = false;
  std::optional<Vec2> destination_;
};

class TreasureArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override {
    const Box room{Vec2(-half_side), Vec2(half_side)};
    return {room.grown(1),
            palette.background,
            {Polygon{room.corners(), palette.ground, {palette.markings, 0.1}}}};
  }
  double player_radius() const override { return radius; }
  World glimpse(const Situation& situation) const override {
    World world;
    world.ball.position = {vector_of(situation["coin"]), 0};
    for (const char* name : {"self", "mate", "near_rival", "far_rival"})
      world.players.push_back(
          {.team = world.players.size() < 2 ? 0 : 1, .position = vector_of(situation[name])});
    return world;
  }
};

class TreasureControls final : public Controls {
 public:
  void interpret(const Input& input, const World& world, PlayerId player, Action& action) const override {
    action.clear();
    if (input.any())
      set_point(action, "move",
                input.destination.value_or(world.players[player].position + 2.0 * input.stick));
  }
};

const TreasureArtist treasure_artist;
const TreasureControls treasure_controls;

class Treasure final : public TeamGame {
 public:
  Treasure()
      : TeamGame({.name = "treasure",
                  .tick_seconds = tick,
                  .ticks_per_decision = 3,
                  .teachers = {"patient", "greedy"},
                  .artist = treasure_artist,
                  .controls = treasure_controls,
                  .words = words}) {}

  World kick_off(std::uint64_t seed) const override {
    World world{.random = Random(seed), .game_state = Score{}};
    for (const int number : {0, 1, 2, 3})
      world.players.push_back({.name = std::to_string(number + 1),
                               .team = number / 2,
                               .position = anywhere(world.random),
                               .top_speed = speed});
    world.ball.position = {anywhere(world.random), 0};
    return world;
  }

  Team scripted_team(const std::string& name) const override {
    require_one_of("teacher", name, teachers());
    return Team(2, std::make_unique<Script>(name == "patient"));
  }

  void advance(World& world, std::span<const Intent> intents) const override {
    PlayerId nearest = 0;
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      Player& player = world.players[id];
      const Vec2 wanted =
          no_longer_than(speed, 4.0 * (intents[id].destination.value_or(player.position) - player.position));
      player.velocity += no_longer_than(20 * tick, wanted - player.velocity);
      // Runners push each other apart, or two could run as one and tie for every coin.
      for (const Player& other : world.players) {
        const Vec2 away = player.position - other.position;
        if (glm::length(away) < 2 * radius) player.velocity += no_longer_than(30 * tick, 100.0 * away);
      }
      player.position = glm::clamp(player.position + player.velocity * tick, -half_side, half_side);
      if (player.velocity != Vec2{}) player.heading = direction_of(player.velocity);
      if (gap_to_coin(world, id) < gap_to_coin(world, nearest)) nearest = id;
    }
    if (gap_to_coin(world, nearest) > 2 * radius) return;
    ++std::any_cast<Score&>(world.game_state).at(world.players[nearest].team);
    world.announce("goal", nearest);
    world.ball.position = {anywhere(world.random), 0};
  }

  int goals(const World& world, int team) const override {
    return std::any_cast<const Score&>(world.game_state).at(team);
  }

  const Schema& schema() const override {
    static const Schema schema = must(Schema::make(
        {.sensors = {Sensor::position("self"), Sensor::position("coin"), Sensor::position("mate"),
                     Sensor::position("near_rival"), Sensor::position("far_rival")},
         .actuators = {Actuator::point("move").within(1)},
         .origin = "self"}));
    return schema;
  }

  void sense(const World& world, PlayerId player, Situation& situation) const override {
    PlayerId rival = player ^ 2;
    if (gap_to_coin(world, mate_of(rival)) < gap_to_coin(world, rival)) rival = mate_of(rival);
    set_point(situation, "coin", world.ball.position);
    for (const auto& [name, id] : {std::pair{"self", player},
                                   {"mate", mate_of(player)},
                                   {"near_rival", rival},
                                   {"far_rival", mate_of(rival)}})
      set_point(situation, name, world.players[id].position);
  }

  Intent intent_of(const Action& action, const World& /*world*/, PlayerId /*player*/) const override {
    return action.active("move") ? Intent{.destination = vector_of(action["move"])} : Intent{};
  }

  void fill_action(const Intent& intent, const World& /*world*/, PlayerId /*player*/,
                   Action& action) const override {
    action.clear();
    if (intent.destination) set_point(action, "move", *intent.destination);
  }
};

const bool registered = register_game(std::make_unique<Treasure>());

}  // namespace

}  // namespace understudy::treasure
