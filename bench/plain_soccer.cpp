#include "bench/plain_soccer.hpp"

#include "engine/held_intent.hpp"
#include "games/soccer/game.hpp"
#include "games/soccer/script.hpp"

namespace understudy {
namespace {

constexpr std::array kept{"position",     "velocity",      "heading",       "role",           "wing",
                          "shirt",        "ball",          "ball_velocity", "can_kick",       "kick_off",
                          "keeper_holds", "last_touch_by", "last_touch",    "last_touch_time"};

Schema plain_schema(std::vector<Actuator> actuators) {
  SchemaSpec spec = soccer::schema().spec();
  std::erase_if(spec.sensors,
                [](const Sensor& sensor) { return std::ranges::count(kept, sensor.name) == 0; });
  spec.sensors.push_back(Sensor::position("goal"));
  for (const char* list : {"teammates", "opponents"}) {
    Sensor& players = spec.sensors.emplace_back(*soccer::schema().sensor(list));
    players.fields[0] = Sensor::position("at");
  }
  spec.actuators = std::move(actuators);
  return must(Schema::make(std::move(spec)));
}

class PlainSoccer : public soccer::Soccer {
 public:
  explicit PlainSoccer(std::vector<Actuator> actuators) : schema_(plain_schema(std::move(actuators))) {}

  const Schema& schema() const override { return schema_; }

  void sense(const World& world, PlayerId player, Situation& plain) const override {
    Situation usual(soccer::schema());
    Soccer::sense(world, player, usual);
    plain.clear();
    for (const char* name : kept) plain.set(name, usual[name]);
    plain.set("goal", {static_cast<float>(soccer::goal_centre.x), static_cast<float>(soccer::goal_centre.y)});
    for (const char* list : {"teammates", "opponents"}) {
      const EntityRows rows = usual.schema().rows(*usual.schema().sensor(list), usual.values());
      for (std::size_t at = 0; at < rows.size(); ++at) {
        Values row(rows[at].begin(), rows[at].end());
        row[0] += usual["position"][0];
        row[1] += usual["position"][1];
        plain.add(list, row);
      }
    }
  }

 private:
  Schema schema_;
};

/// Has a script do only what the game's actuators can say.
class ThroughActuators final : public CopyableRule<ThroughActuators> {
 public:
  ThroughActuators(const soccer::Soccer& game, Cloned<Rule> script)
      : game_(&game), script_(std::move(script)) {}

  std::string_view name() const override { return script_->name(); }
  void start(const Turn& turn) override {
    script_->start(turn);
    held_.drop();
  }

  void steer(const Turn& turn, Intent& intent) override {
    script_->steer(turn, intent);
    if (held_.due(*game_, turn.world, turn.self)) {
      Action action(game_->schema());
      game_->fill_action(intent, turn.world, turn.self, action);
      held_.hold(game_->intent_of(action, turn.world, turn.self));
    }
    intent = held_.take();
  }

 private:
  const soccer::Soccer* game_;
  Cloned<Rule> script_;
  HeldIntent held_;
};

class PadSoccer final : public PlainSoccer {
 public:
  PadSoccer()
      : PlainSoccer({Actuator::vector("stick"), Actuator::button("pass").when("can_kick"),
                     Actuator::button("shoot").when("can_kick")}) {}

  Intent intent_of(const Action& action, const World& world, PlayerId player) const override {
    constexpr double dead_zone = 0.25;
    Input input{.stick = turned_for(soccer::team_of(player), vector_of(action["stick"]))};
    for (const int axis : {0, 1}) {
      if (std::abs(input.stick[axis]) < dead_zone) input.stick[axis] = 0;
    }
    // As the controls number them.
    if (action.active("pass")) input.button = 0;
    if (action.active("shoot")) input.button = 1;
    Action assisted(soccer::schema());
    controls().interpret(input, world, player, assisted);
    return Soccer::intent_of(assisted, world, player);
  }

  /// He pushes the stick the nearest of eight ways to where he wants the ball to go, or else himself.
  void fill_action(const Intent& intent, const World& world, PlayerId player, Action& action) const override {
    constexpr double half_an_eighth = 0.3827;  // Its sine.
    const Vec2 self = world.players[player].position;
    const Vec2 way = direction_of(intent.strike ? intent.strike->aim - Vec2(world.ball.position)
                                                : intent.destination.value_or(self) - self);
    const Vec2 keys = glm::sign(way) * glm::step(half_an_eighth, glm::abs(way));
    const glm::vec2 stick(turned_for(soccer::team_of(player), direction_of(keys)));
    action.clear();
    action.set("stick", {stick.x, stick.y});
    if (intent.strike && intent.strike->kind != soccer::Kick::dribble)
      action.set(intent.strike->kind == soccer::Kick::shot ? "shoot" : "pass", 1);
  }

  Team scripted_team(const std::string& name) const override {
    if (name != soccer::keyboard_teacher) throw Refusal("only 'keyboard' plays with a pad");
    return seated_team(std::make_unique<ThroughActuators>(*this, soccer::script(soccer::Keyboard())),
                       Seat::nearest_to_ball);
  }
};

}  // namespace

const TeamGame& plain_soccer() {
  static const PlainSoccer only(soccer::actuators());
  return only;
}

const TeamGame& pad_soccer() {
  static const PadSoccer only;
  return only;
}

}  // namespace understudy
