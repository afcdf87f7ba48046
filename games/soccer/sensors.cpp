#include "games/soccer/sensors.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "games/soccer/actuators.hpp"
#include "games/soccer/state.hpp"

namespace understudy::soccer {
namespace {

constexpr double longest_memory = 5;  // Seconds.
constexpr double far_away = 20;

SchemaSpec spec() {
  using S = Sensor;
  return {
      .sensors =
          {
              S::position("position"),
              S::vector("velocity"),
              S::vector("heading"),
              S::category("role", {"attacker", "defender"}),
              // The mirror swaps wings and keeps shirts, so a lopsided formation's reflection contradicts
              // nothing.
              S::category("wing", {"right", "left"}),
              S::category("shirt", {"2", "3", "4", "5"}),
              S::position("kick_off_spot"),
              S::number("pressure"),
              S::number("space"),

              S::position("ball"),
              S::vector("ball_velocity"),
              S::position("ball_stop"),
              S::position("ball_meeting"),
              S::position("ball_ahead"),
              S::position("ball_path"),
              S::number("ball_distance"),
              S::number("ball_facing"),
              S::flag("nearest_to_ball"),
              S::number("ball_lead"),
              S::number("path_lead"),
              S::number("ball_closing"),
              S::number("meeting_lead"),
              S::number("ball_angle"),

              S::flag("can_kick"),
              S::flag("kick_off"),
              S::category("control", {"nobody", "us", "them"}),
              S::number("control_time"),
              S::category("keeper_holds", {"neither", "ours", "theirs"}),
              S::category("last_touch_by",
                          {"nobody", "self", "teammate", "our_keeper", "opponent", "their_keeper"}),
              S::category("last_touch", {"none", "catch", "shot", "pass", "dribble"}),
              S::number("last_touch_time"),
              S::flag("attacker_on_ball"),

              S::number("goal_distance"),

              S::entities(
                  "teammates",
                  {S::vector("offset"), S::vector("velocity"), S::flag("keeper"), S::flag("attacker")}, 3),
              S::entities("shot_lane", {S::position("end"), S::number("clearance")}, 0),
              S::entities(
                  "pass_lanes",
                  {S::position("end"), S::number("clearance"), S::number("length"), S::flag("leading")}, 0),
              S::entities("opponents", {S::vector("offset"), S::vector("velocity"), S::flag("keeper")}, 3),
          },
      .actuators = actuators(),
      .origin = "position",
      .mirror = Symmetry{.swap = {{"wing.left", "wing.right"}}},
  };
}

/// Fills one player's situation.
class Senses {
 public:
  Senses(const World& world, PlayerId player, Situation& situation)
      : world_(world),
        referee_(referee_of(world)),
        player_(player),
        team_(team_of(player)),
        shirt_(shirt_of(player)),
        view_(world, team_),
        position_(view_.mates[shirt_]),
        facing_(facing(world.players[player], Vec2(world.ball.position))),
        can_kick_(can_kick(world, player)),
        power_(can_kick_ ? facing_ : 1),
        situation_(situation) {}

  void self() {
    set("position", position_);
    set("velocity", view_.velocities[shirt_]);
    set("heading", view_.headings[shirt_]);
    set("role", is_attacker(shirt_) ? 0 : 1);
    set("wing", shirt_ % 2 == 0 ? 1 : 0);
    set("shirt", static_cast<double>(shirt_) - 1);
    set("kick_off_spot", turned_for(team_, world_.players[player_].lineup));
    set("pressure", std::min(view_.nearest_opponent_in_front(shirt_), far_away));
    set("space", view_.nearest_opponent(position_));
  }

  void ball() {
    const BallPath path(view_.ball, view_.ball_velocity);
    set("ball", view_.ball);
    set("ball_velocity", view_.ball_velocity);
    set("ball_stop", path.end());
    set("ball_meeting", path.after(path.meeting_time(position_)));
    set("ball_ahead", path.ahead_of(position_));
    set("ball_path", path.nearest_to(position_));
    set("ball_distance", glm::distance(position_, view_.ball));
    set("ball_facing", facing_);
    set("ball_closing", glm::dot(view_.ball_velocity, direction_of(position_ - view_.ball)));
    set("nearest_to_ball", view_.nearest_to(view_.ball) == shirt_ ? 1 : 0);
    set("ball_lead", lead({}, [&](Vec2 mate) { return glm::distance(mate, view_.ball); }));
    // Whoever kicked the ball stands on its path, but it is not coming to him.
    const auto kicker =
        referee_.in_control(team_) ? std::optional(shirt_of(referee_.touch->player)) : std::nullopt;
    set("meeting_lead", lead(kicker, [&](Vec2 mate) { return path.meeting_time(mate); }));
    set("ball_angle", glm::dot(direction_of(view_.ball_velocity), direction_of(position_ - view_.ball)));
    set("path_lead", lead(kicker, [&](Vec2 mate) { return glm::distance(mate, path.nearest_to(mate)); }));
  }

  void play() {
    const std::optional<Touch>& touch = referee_.touch;
    const auto side = [&](PlayerId other) { return team_of(other) == team_ ? 1 : 2; };
    set("can_kick", can_kick_ ? 1 : 0);
    set("kick_off", referee_.stopped ? 1 : 0);
    set("control", touch ? side(touch->player) : 0);
    set("control_time", since(referee_.control_began));
    set("keeper_holds", world_.ball.holder ? side(*world_.ball.holder) : 0);
    situation_.choose("last_touch_by", touch ? relation(touch->player) : "nobody");
    set("last_touch", !touch ? 0 : !touch->kick ? 1 : 2 + static_cast<int>(*touch->kick));
    set("attacker_on_ball",
        is_attacker(view_.nearest_to(BallPath(view_.ball, view_.ball_velocity).end())) ? 1 : 0);
    set("last_touch_time", since(touch ? touch->tick : referee_.period_began));
  }

  void goal() {
    set("goal_distance", glm::distance(view_.ball, goal_centre));
    if (!can_kick_) return;
    // From the middle outwards, starting on the ball's side, so that ties fall alike in a mirror.
    Vec2 opening = goal_centre;
    double widest = -View::wide_open;
    for (const double across : {0.0, 0.45, -0.45, 0.9, -0.9}) {
      const Vec2 aim = goal_point(view_.ball.y < 0 ? -across : across);
      const double clearance = view_.clearance({Kick::shot, view_.ball, aim, power_});
      if (clearance <= widest) continue;
      widest = clearance;
      opening = aim;
    }
    add("shot_lane", opening.x, opening.y, widest);
  }

  void teammates() {
    for (Shirt shirt = 0; shirt < team_size; ++shirt) {
      if (shirt == shirt_) continue;
      const Vec2 mate = view_.mates[shirt];
      const Vec2 offset = mate - position_;
      add("teammates", offset.x, offset.y, view_.velocities[shirt].x, view_.velocities[shirt].y,
          shirt == keeper, is_attacker(shirt));
      // Only someone who could pass looks along the lanes.
      if (!can_kick_) continue;
      for (const Vec2 end : view_.pass_points(mate, power_)) {
        if (!on_pitch(end)) continue;
        add("pass_lanes", end.x, end.y, view_.clearance({Kick::pass, view_.ball, end, power_, mate}),
            glm::distance(mate, view_.ball), end != mate);
      }
    }
  }

  void opponents() {
    for (Shirt shirt = 0; shirt < team_size; ++shirt) {
      const Vec2 offset = view_.opponents[shirt] - position_;
      const Vec2 velocity = turned_for(team_, world_.players[player_of(1 - team_, shirt)].velocity);
      add("opponents", offset.x, offset.y, velocity.x, velocity.y, shirt == keeper);
    }
  }

 private:
  void set(std::string_view sensor, double value) { situation_.set(sensor, static_cast<float>(value)); }
  void set(std::string_view sensor, Vec2 value) { set_point(situation_, sensor, value); }
  template <class... Numbers>
  void add(std::string_view list, Numbers... row) {
    situation_.add(list, {static_cast<float>(row)...});
  }

  double since(long tick) const {
    return std::min(static_cast<double>(world_.tick - tick) * tick_length, longest_memory);
  }

  std::string_view relation(PlayerId other) const {
    if (other == player_) return "self";
    if (team_of(other) == team_) return shirt_of(other) == keeper ? "our_keeper" : "teammate";
    return shirt_of(other) == keeper ? "their_keeper" : "opponent";
  }

  /// By how much he is nearer than the nearest team-mate.
  template <class Distance>
  double lead(std::optional<Shirt> except, Distance distance) const {
    double least = 4 * half_length;
    for (Shirt shirt = 0; shirt < team_size; ++shirt) {
      if (shirt != shirt_ && shirt != except) least = std::min(least, distance(view_.mates[shirt]));
    }
    return least - distance(position_);
  }

  const World& world_;
  const Referee& referee_;
  PlayerId player_;
  int team_;
  Shirt shirt_;
  View view_;
  Vec2 position_;
  double facing_;
  bool can_kick_;
  double power_;  ///< Lanes are judged for the kick that he could give now.
  Situation& situation_;
};

}  // namespace

const Schema& schema() {
  static const Schema made = must(Schema::make(spec()));
  return made;
}

void sense(const World& world, PlayerId player, Situation& situation) {
  situation.clear();
  Senses senses(world, player, situation);
  senses.self();
  senses.ball();
  senses.play();
  senses.goal();
  senses.teammates();
  senses.opponents();
}

}  // namespace understudy::soccer
