#include <algorithm>
#include <cmath>

#include "datasets/tracking.hpp"
#include "games/football/body.hpp"
#include "games/football/lines.hpp"
#include "games/football/parts.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

constexpr double length = lines::end;
constexpr double width = lines::far_sideline;
constexpr Box turf{{0, 0}, {length, width}};
constexpr double margin = 1.5 * yard;
/// From each sideline: 70 feet 9 inches to the goal posts, and 13 yards to the middle of the numbers.
constexpr double post_inset = 70.75 / 3 * yard;
constexpr double number_inset = 13 * yard;
constexpr double frame_length = 52 * yard;

Box between_yards(double from, double to) {
  return {{from * yard, 0}, {to * yard, width}};
}

/// Split by its line, as it is painted.
void draw_number(int yards, double y, const Palette& palette, Scene& scene) {
  const double x = yards * yard;
  const Colour paint = palette.markings.faded(0.5);
  const int tens = std::min(yards - 10, 110 - yards) / 10;
  scene.add(Caption{std::to_string(tens), {x - 0.25, y}, 2.4, paint, Caption::Align::right});
  // The font's zero has a dot in it.
  scene.add(Caption{"O", {x + 0.25, y}, 2.4, paint, Caption::Align::left});
  if (yards == 60) return;
  const double way = yards < 60 ? -1 : 1;
  scene.add(Polygon{{{x + 2.7 * way, y + 0.3}, {x + 2 * way, y + 0.55}, {x + 2 * way, y + 0.05}}, paint});
}

class FootballArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override { return field_for(World(), palette); }

  Scene field_for(const World& world, const Palette& palette) const override {
    const double hash_inset = level_named(world.level).hash_inset;
    Scene scene{.bounds = turf.grown(margin), .background = palette.background, .upright = true};
    scene.add(Polygon{turf.corners(), palette.ground});
    for (int yards = 15; yards < 110; yards += 10) {
      scene.add(
          Polygon{between_yards(yards, yards + 5).corners(), blend(palette.ground, palette.markings, 0.05)});
    }
    for (const int yards : {0, 110}) {
      scene.add(
          Polygon{between_yards(yards, yards + 10).corners(), blend(palette.ground, palette.markings, 0.22)});
    }
    const Stroke paint{palette.markings.faded(0.6), 0.1};
    for (int yards = 10; yards <= 110; ++yards) {
      const double x = yards * yard;
      if (yards % 5 == 0) {
        scene.add(Line{{{x, 0}, {x, width}}, yards % 100 == 10 ? Stroke{palette.markings, 0.2} : paint});
        continue;
      }
      constexpr double mark = 2.0 / 3 * yard;
      for (const double y : {0.0, hash_inset - mark, width - hash_inset, width - mark}) {
        scene.add(Line{{{x, y}, {x, y + mark}}, paint});
      }
    }
    for (int yards = 20; yards <= 100; yards += 10) {
      for (const double y : {number_inset, width - number_inset}) draw_number(yards, y, palette, scene);
    }
    scene.add(Polygon{turf.corners(), {}, {palette.markings, 0.2}});
    for (const double x : {0.0, length}) {
      scene.add(Line{{{x, post_inset}, {x, width - post_inset}}, {palette.ink.faded(0.8), 0.35}});
    }
    return scene;
  }

  double player_radius() const override { return 0.64; }

  /// It looks downfield of the line, and moves only once the ball has gone some way.
  Box framing(const World& world) const override {
    constexpr double slack = 14 * yard;
    const double gone = world.ball.position.x - world.ball.lineup.x;
    const double middle = world.ball.position.x + 8 * yard - slack * std::tanh(gone / slack);
    const double from = std::clamp(middle - frame_length / 2, -margin, length + margin - frame_length);
    return {{from, -margin}, {from + frame_length, width + margin}};
  }

  void mark(const World& world, const Palette& palette, Scene& scene) const override {
    const double x = world.ball.lineup.x;
    scene.add(Line{{{x, 0}, {x, width}}, {palette.teams[1].faded(0.55), 0.16}});
  }

  Prop ball() const override { return {{-0.19, -0.11, -0.11}, {0.19, 0.11, 0.11}, Colour::of(0x9a4f24)}; }

  std::vector<Prop> props(const World& /*world*/) const override {
    constexpr Colour gold = Colour::of(0xf2c230);
    constexpr double bar = 3.05;
    std::vector<Prop> posts;
    for (const double x : {-0.1, length + 0.1}) {
      const auto add = [&](Vec2 low, Vec2 high) {
        posts.push_back({Vec3(x, low) - 0.07, Vec3(x, high) + 0.07, gold});
      };
      add({width / 2, 0}, {width / 2, bar});
      add({post_inset, bar}, {width - post_inset, bar});
      for (const double y : {post_inset, width - post_inset}) add({y, bar}, {y, 13.7});
    }
    return posts;
  }

  void dress(const Player& player, TrackedPlayer& figure) const override {
    using enum TrackedPlayer::Stance;
    figure.number = player.name;
    figure.padded = true;
    figure.stance = player.role == "DL" || player.role == "TE"   ? three_point
                    : player.role == "OL" || player.role == "LB" ? crouched
                                                                 : ready;
  }

  /// Sensors hold none of the other side's linemen.
  World glimpse(const Situation& situation) const override {
    const Schema& schema = situation.schema();
    const bool earlier = schema.mover() == nullptr;
    const Vec2 spot =
        earlier ? vector_of(situation["from_middle"]) + Vec2(0, width / 2) - vector_of(situation["position"])
                : Vec2(lines::goal, width / 2) - vector_of(situation["goal"]);
    const Vec2 position = spot + vector_of(situation["position"]);
    const Vec2 origin = earlier ? position : spot;
    const std::string& role =
        schema.sensor("role")->categories[static_cast<std::size_t>(situation["role"][0])];
    const int team = role == "DB" || role == "LB" || role == "DL" ? 1 : 0;
    World world;
    world.ball.position = {origin + vector_of(situation["ball"]), 0};
    world.ball.velocity = {vector_of(situation["ball_velocity"]), 0};
    world.ball.lineup = spot;
    const Vec2 velocity = vector_of(situation["velocity"]);
    world.players.push_back({.role = role,
                             .team = team,
                             .position = position,
                             .velocity = velocity,
                             .heading = direction_of(velocity)});
    add_players(world, situation, "mates", team, origin);
    add_players(world, situation, "rivals", 1 - team, origin);
    return world;
  }
};

}  // namespace

const Artist& artist() {
  static const FootballArtist only;
  return only;
}

}  // namespace understudy::football
