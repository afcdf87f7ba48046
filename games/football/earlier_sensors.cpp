// The sensors that policies of the first release were learned with.
#include <algorithm>

#include "common/refusal.hpp"
#include "games/football/lines.hpp"
#include "games/football/sensors.hpp"

namespace understudy::football {
namespace {

/// The mean motion of a group of players.
class Flow {
 public:
  void add(const Player& player, double weight = 1) {
    velocity_ += weight * player.velocity;
    moved_ += weight * (player.position - player.lineup);
    weight_ += weight;
  }
  Vec2 velocity() const { return weight_ > 0 ? velocity_ / weight_ : Vec2{}; }
  Vec2 moved() const { return weight_ > 0 ? moved_ / weight_ : Vec2{}; }

 private:
  Vec2 velocity_{};
  Vec2 moved_{};
  double weight_ = 0;
};

/// The receiver whom a defender lined up over; depth counts for less than width.
const Player* lined_up_over(const World& world, const Player& self) {
  const auto gap = [&](const Player& other) {
    return glm::length((other.lineup - self.lineup) * Vec2(0.4, 1));
  };
  const Player* nearest = nullptr;
  for (const Player& other : world.players) {
    if (other.team == self.team || is_lineman(other) || other.role == "QB") continue;
    if (nearest == nullptr || gap(other) < gap(*nearest)) nearest = &other;
  }
  return nearest;
}

Schema make_schema() {
  const std::vector<Sensor> player{Sensor::vector("offset"), Sensor::vector("velocity")};
  SchemaSpec spec;
  spec.sensors = {Sensor::number("since_snap"), Sensor::category("role", roles())};
  for (const char* name : {"position", "lineup", "moved", "velocity", "from_middle", "ball", "ball_moved",
                           "ball_velocity", "line_moved", "line_velocity", "backs_velocity", "rivals_moved",
                           "rivals_velocity", "mates_moved", "mates_velocity"}) {
    spec.sensors.push_back(Sensor::vector(name));
  }
  for (const char* name : {"man", "man_lineup", "man_velocity"}) {
    spec.sensors.push_back(Sensor::vector(name).made_optional());
  }
  spec.sensors.push_back(Sensor::entities("rivals", player, 3));
  spec.sensors.push_back(Sensor::entities("mates", player, 2));
  spec.actuators = {Actuator::vector("acceleration").within(1.5F)};
  spec.mirror = Symmetry{};
  return must(Schema::make(std::move(spec)));
}

}  // namespace

const Schema& earlier_schema() {
  static const Schema made = make_schema();
  return made;
}

void sense_as_earlier(const World& world, PlayerId player, Situation& situation) {
  const Player& self = world.players[player];
  const auto set = [&](std::string_view name, Vec2 value) { set_point(situation, name, value); };
  situation.clear();

  Flow line;
  Flow backs;
  Flow rivals;
  Flow mates;
  for (const Player& other : world.players) {
    if (&other == &self) continue;
    if (other.role == "OL") line.add(other);
    if (other.role == "RB") backs.add(other);
    if (is_lineman(other) || other.role == "QB") continue;
    const glm::vec2 offset = other.position - self.position;
    const glm::vec2 velocity = other.velocity;
    const bool mate = other.team == self.team;
    situation.add(mate ? "mates" : "rivals", {offset.x, offset.y, velocity.x, velocity.y});
    (mate ? mates : rivals).add(other, 1 / (4 + glm::dot(offset, offset)));
  }

  const Vec2 spot = world.ball.lineup;
  const Vec2 ball = world.ball.position;
  situation.set("since_snap", static_cast<float>(world.time - world.time_of("snap").value_or(world.time)));
  situation.choose("role", std::ranges::count(roles(), self.role) > 0 ? self.role : "other");
  set("position", self.position - spot);
  set("lineup", self.lineup - spot);
  set("moved", self.position - self.lineup);
  set("velocity", self.velocity);
  set("from_middle", {self.position.x, self.position.y - lines::far_sideline / 2});
  set("ball", ball - self.position);
  set("ball_moved", ball - spot);
  set("ball_velocity", world.ball.velocity);
  set("line_moved", line.moved());
  set("line_velocity", line.velocity());
  set("backs_velocity", backs.velocity());
  set("rivals_moved", rivals.moved());
  set("rivals_velocity", rivals.velocity());
  set("mates_moved", mates.moved());
  set("mates_velocity", mates.velocity());
  if (const Player* man = lined_up_over(world, self)) {
    set("man", man->position - self.position);
    set("man_lineup", man->lineup - self.lineup);
    set("man_velocity", man->velocity);
  }
}

}  // namespace understudy::football
