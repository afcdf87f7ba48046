#include "games/squad/sensors.hpp"

#include <algorithm>
#include <array>

#include "common/refusal.hpp"
#include "engine/team/casting.hpp"
#include "games/squad/scouting.hpp"

namespace understudy::squad {
namespace {

constexpr double longest_memory = 15;  // Seconds.
constexpr double far_away = 20;
constexpr int cells_in_view = 8;

SchemaSpec spec() {
  using S = Sensor;
  return {
      .sensors = {S::flag("leads"), S::number("rank"), S::vector("velocity"), S::number("health"),
                  S::number("pinned"), S::number("room"), S::position("leader"), S::vector("leader_velocity"),
                  S::vector("leader_heading"), S::position("objective"), S::flag("contact"),
                  S::number("contact_time"), S::flag("sees_threat"), S::number("losses"),
                  S::entities("mates", {S::position("at"), S::vector("velocity")}),
                  S::entities("threats", {S::position("at"), S::flag("in_sight"), S::number("pinned")}, 1),
                  S::entities("covers", {S::position("at"), S::vector("facing"), S::flag("wall")})},
      .actuators = {Actuator::point("move").within(1.5F), Actuator::number("speed").within(0.75F),
                    Actuator::point("fire").when("sees_threat").within(2)},
      .zoom = {"contact"}};
}

/// Between the world and one soldier's view of it.
class Frame {
 public:
  Frame(const World& world, PlayerId player) : origin_(world.players[player].position) {
    const std::vector<PlayerId> foes = foes_of(world, player);
    const Vec2 way = foes.empty() ? state_of(world).objective - Vec2(world.ball.position)
                                  : world.players[foes.front()].position - origin_;
    if (direction_of(way) != Vec2{}) ahead_ = direction_of(way);
  }

  std::array<float, 2> turned(Vec2 vector) const {
    return {static_cast<float>(glm::dot(vector, ahead_)),
            static_cast<float>(glm::dot(vector, left_of(ahead_)))};
  }
  std::array<float, 2> seen(Vec2 point) const { return turned(point - origin_); }
  Vec2 placed(ValueView point) const {
    return origin_ + ahead_ * double{point[0]} + left_of(ahead_) * double{point[1]};
  }

 private:
  Vec2 origin_;
  Vec2 ahead_{1, 0};
};

class Senses {
 public:
  Senses(const World& world, PlayerId player, Situation& situation)
      : world_(world),
        state_(state_of(world)),
        player_(player),
        self_(world.players[player]),
        frame_(world, player),
        mates_(members_of(world, 0)),
        situation_(situation) {
    std::erase(mates_, player);
  }

  void sense_self() {
    const Soldier& soldier = state_.soldiers[player_];
    const auto rank = std::ranges::count_if(mates_, [&](PlayerId mate) { return mate < player_; });
    const Player& leader = rank == 0 ? self_ : world_.players[mates_.front()];
    const auto room = [&](double side) {
      return std::min(far_away, map_of(world_).reach(
                                    self_.position, self_.position + left_of(self_.heading) * side * far_away,
                                    Ground::wall));
    };
    set("leads", rank == 0);
    set("rank", rank);
    set("health", soldier.health);
    set("pinned", soldier.pinned);
    set("room", room(1) + room(-1));
    situation_.set("velocity", frame_.turned(self_.velocity))
        .set("leader", frame_.seen(world_.ball.position))
        .set("leader_velocity", frame_.turned(rank == 0 ? Vec2() : leader.velocity))
        .set("leader_heading", frame_.turned(rank == 0 ? Vec2() : leader.heading))
        .set("objective", frame_.seen(state_.objective));
  }

  void sense_mates() {
    for (const PlayerId id : mates_) {
      const auto velocity = frame_.turned(world_.players[id].velocity);
      add("mates", world_.players[id].position, {velocity[0], velocity[1]});
    }
    set("losses", map_of(world_).squad.size() - mates_.size() - (self_.lost ? 0 : 1));
  }

  void sense_threats() {
    const std::vector<PlayerId> foes = foes_of(world_, player_);
    const auto in_sight = [&](PlayerId foe) { return can_hit(world_, player_, foe); };
    set("contact", !foes.empty());
    set("contact_time", foes.empty() ? 0 : std::min(world_.time - state_.contact_since, longest_memory));
    set("sees_threat", std::ranges::any_of(foes, in_sight));
    for (const PlayerId foe : foes)
      add("threats", world_.players[foe].position, {in_sight(foe) ? 1.0 : 0.0, state_.soldiers[foe].pinned});
  }

  /// Every open cell in his sight that has an obstacle on one side, whichever way the threat lies.
  /// The nearest come first, for readers that take only so many.
  void sense_covers() {
    const Map& map = map_of(world_);
    std::vector<Cell> cells;
    for (int y = -cells_in_view; y <= cells_in_view; ++y) {
      for (int x = -cells_in_view; x <= cells_in_view; ++x) {
        const Cell cell = cell_at(self_.position) + Cell(x, y);
        if (x * x + y * y <= cells_in_view * cells_in_view && map.open(cell)) cells.push_back(cell);
      }
    }
    std::ranges::stable_sort(cells, {},
                             [&](Cell cell) { return glm::distance(centre_of(cell), self_.position); });
    for (const Cell cell : cells) {
      for (const Cell side : {Cell(1, 0), Cell(0, 1), Cell(-1, 0), Cell(0, -1)}) {
        if (!map.holds(cell + side) || map.open(cell + side) || !map.sees(self_.position, centre_of(cell)))
          continue;
        const auto facing = frame_.turned(Vec2(side));
        add("covers", centre_of(cell),
            {facing[0], facing[1], map.at(cell + side) == Ground::wall ? 1.0 : 0.0});
      }
    }
  }

 private:
  void set(std::string_view sensor, auto value) { situation_.set(sensor, static_cast<float>(value)); }

  void add(std::string_view list, Vec2 place, std::initializer_list<double> fields) {
    const auto at = frame_.seen(place);
    Values row(at.begin(), at.end());
    row.insert(row.end(), fields.begin(), fields.end());
    situation_.add(list, row);
  }

  const World& world_;
  const State& state_;
  PlayerId player_;
  const Player& self_;
  Frame frame_;
  Members mates_;
  Situation& situation_;
};

}  // namespace

const Schema& schema() {
  static const Schema only = must(Schema::make(spec()));
  return only;
}

void sense(const World& world, PlayerId player, Situation& situation) {
  if (world.players[player].team != 0) throw Refusal("a threat is always scripted; drive one of the squad");
  situation.clear();
  Senses senses(world, player, situation);
  senses.sense_self();
  senses.sense_mates();
  senses.sense_threats();
  senses.sense_covers();
}

Intent intent_of(const Action& action, const World& world, PlayerId player) {
  const Frame frame(world, player);
  Intent intent{.speed = action["speed"][0]};
  if (action.active("move")) intent.destination = frame.placed(action["move"]);
  if (action.active("fire")) intent.strike = {.aim = frame.placed(action["fire"])};
  return intent;
}

void fill_action(const Intent& intent, const World& world, PlayerId player, Action& action) {
  const Frame frame(world, player);
  action.clear();
  if (intent.destination) action.set("move", frame.seen(*intent.destination));
  // The limit stands while he does, so that setting off is one decision and not two.
  action.set("speed", static_cast<float>(std::min(intent.speed, running_speed)));
  const auto in_sight = [&](PlayerId foe) { return can_hit(world, player, foe); };
  if (intent.strike && std::ranges::any_of(foes_of(world, player), in_sight))
    action.set("fire", frame.seen(intent.strike->aim));
}

}  // namespace understudy::squad
