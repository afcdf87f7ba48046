#include "games/football/sensors.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/rules/target.hpp"
#include "games/football/lines.hpp"

namespace understudy::football {
namespace {

Schema make_schema() {
  const std::vector<Sensor> player{Sensor::position("position"), Sensor::vector("velocity"),
                                   Sensor::position("lineup"), Sensor::category("role", roles()),
                                   Sensor::flag("has_ball")};
  SchemaSpec spec{.sensors = player,
                  .actuators = {Actuator::vector("acceleration").within(1.5F).moving("position")},
                  .origin = "position",
                  .mirror = Symmetry{}};
  spec.sensors.insert(
      spec.sensors.end(),
      {Sensor::number("since_snap"), Sensor::category("phase", {"dropback", "in_the_air", "run"}),
       Sensor::position("goal"), Sensor::position("ball"), Sensor::vector("ball_velocity"),
       Sensor::position("landing").made_optional(), Sensor::vector("line_moved"),
       Sensor::vector("line_velocity"), Sensor::entities("rivals", player, 3),
       Sensor::entities("mates", player, 2)});
  return must(Schema::make(std::move(spec)));
}

float role_of(const Player& player) {
  return static_cast<float>(std::min(std::ranges::find(roles(), player.role), roles().end() - 1) -
                            roles().begin());
}

const char* phase_of(const World& world) {
  constexpr double past_the_line = 1;
  if (world.ball.landing) return "in_the_air";
  const bool running = world.time_of("handoff") || world.time_of("pass") || world.time_of("pass_forward") ||
                       world.ball.position.x > world.ball.lineup.x + past_the_line;
  return running ? "run" : "dropback";
}

}  // namespace

const std::vector<std::string>& roles() {
  static const std::vector<std::string> names{"DB", "LB", "DL", "OL", "QB", "RB", "WR", "TE", "other"};
  return names;
}

const Schema& schema() {
  static const Schema made = make_schema();
  return made;
}

void sense(const World& world, PlayerId player, Situation& situation) {
  // Beyond this, one moment of a play is like the next.
  constexpr double late = 6;
  const Player& self = world.players[player];
  const Vec2 spot = world.ball.lineup;
  const std::optional<PlayerId> carrier = carrier_of(world);
  const auto set = [&](std::string_view name, Vec2 value) { set_point(situation, name, value); };
  situation.clear();

  Vec2 line_moved{};
  Vec2 line_velocity{};
  double line = 0;
  for (PlayerId id = 0; id < world.players.size(); ++id) {
    const Player& other = world.players[id];
    if (id != player && other.role == "OL") {
      line_moved += other.position - other.lineup;
      line_velocity += other.velocity;
      ++line;
    }
    if (id == player || (is_lineman(other) && other.team != self.team)) continue;
    const glm::vec2 position = other.position - spot;
    const glm::vec2 velocity = other.velocity;
    const glm::vec2 lineup = other.lineup - spot;
    situation.add(other.team == self.team ? "mates" : "rivals",
                  {position.x, position.y, velocity.x, velocity.y, lineup.x, lineup.y, role_of(other),
                   carrier == id ? 1.0F : 0.0F});
  }

  set("position", self.position - spot);
  set("velocity", self.velocity);
  set("lineup", self.lineup - spot);
  situation.set("role", role_of(self));
  situation.set("has_ball", carrier == player && self.team == 0 ? 1 : 0);
  situation.set("since_snap",
                static_cast<float>(std::min(late, world.time - world.time_of("snap").value_or(world.time))));
  situation.choose("phase", phase_of(world));
  set("goal", Vec2(lines::goal, lines::far_sideline / 2) - spot);
  set("ball", Vec2(world.ball.position) - spot);
  set("ball_velocity", world.ball.velocity);
  if (world.ball.landing) set("landing", world.ball.landing->point - spot);
  set("line_moved", line_moved / std::max(line, 1.0));
  set("line_velocity", line_velocity / std::max(line, 1.0));
}

}  // namespace understudy::football
