#include <numbers>

#include "games/eleven/parts.hpp"
#include "games/eleven/state.hpp"
#include "render/goals.hpp"

namespace understudy::eleven {
namespace {

constexpr double run_off = 4;
constexpr Vec3 goal_size{2, 7.32, 2.44};

Box box_of(Vec2 pitch) {
  return {-pitch / 2.0, pitch / 2.0};
}

/// By the Laws of the Game.
void draw_end(Vec2 pitch, double end, const Palette& palette, Scene& scene) {
  const Stroke chalk{palette.markings, 0.14};
  const auto at = [&](double depth, double y) { return Vec2(end * (pitch.x / 2 - depth), y); };
  const auto area = [&](double depth, double half, Stroke stroke) {
    scene.add(Line{{at(0, -half), at(depth, -half), at(depth, half), at(0, half)}, stroke});
  };
  const auto arc = [&](Vec2 centre, double radius, double from, double to) {
    constexpr int steps = 16;
    Line line{.stroke = chalk};
    for (int step = 0; step <= steps; ++step) {
      const double angle = std::lerp(from, to, 1.0 * step / steps);
      line.points.push_back(centre + radius * Vec2(-end * std::cos(angle), std::sin(angle)));
    }
    scene.add(std::move(line));
  };
  area(16.5, 20.16, chalk);
  area(5.5, 9.16, chalk);
  area(-goal_size.x, goal_size.y / 2, {palette.teams[end < 0 ? 0 : 1], 0.14});
  scene.add(Disc{at(11, 0), 0.18, palette.markings});
  arc(at(11, 0), 9.15, -std::acos(5.5 / 9.15), std::acos(5.5 / 9.15));
  for (const double side : {-1.0, 1.0}) arc(at(0, side * pitch.y / 2), 1, 0, -side * std::numbers::pi / 2);
}

void draw_pitch(Vec2 pitch, const Palette& palette, Scene& scene) {
  constexpr int stripes = 18;
  const Box turf = box_of(pitch);
  scene.add(Polygon{turf.corners(), palette.ground});
  for (int stripe = 0; stripe < stripes; stripe += 2) {
    const Vec2 low = turf.low + Vec2(stripe * pitch.x / stripes, 0);
    scene.add(Polygon{Box{low, low + pitch / Vec2(stripes, 1)}.corners(),
                      blend(palette.ground, palette.markings, 0.06)});
  }
  const Stroke chalk{palette.markings, 0.14};
  scene.add(Polygon{turf.corners(), {}, chalk});
  scene.add(Line{{{0, turf.low.y}, {0, turf.high.y}}, chalk});
  scene.add(Disc{{}, 9.15, {}, chalk});
  scene.add(Disc{{}, 0.18, palette.markings});
  for (const double end : {-1.0, 1.0}) draw_end(pitch, end, palette, scene);
}

class ElevenArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override {
    Scene scene{box_of(usual_pitch).grown(run_off), palette.background};
    draw_pitch(usual_pitch, palette, scene);
    return scene;
  }
  double player_radius() const override { return 1; }
  Box framing(const World& world) const override { return box_of(state_of(world).pitch).grown(run_off); }

  void mark(const World& world, const Palette& palette, Scene& scene) const override {
    if (state_of(world).pitch == usual_pitch) return;
    scene.add(Polygon{box_of(usual_pitch).grown(run_off).corners(), palette.background});
    draw_pitch(state_of(world).pitch, palette, scene);
  }

  bool shows_ball(const World& world) const override {
    const State& state = state_of(world);
    return !state.ball_seen || state.ball_seen->position(world.time - state.tracks_began) == 1;
  }
  std::vector<Prop> props(const World& world) const override {
    return goals(state_of(world).pitch.x / 2, goal_size);
  }

  Glimpse glimpse(const Situation& situation) const override {
    const Vec2 position = vector_of(situation["position"]);
    World world;
    world.game_state = State{};
    world.ball.position = {vector_of(situation["ball_position"]), situation["ball_height"][0]};
    const Vec2 velocity = vector_of(situation["velocity"]);
    world.players.push_back({.position = position, .velocity = velocity, .heading = direction_of(velocity)});
    add_players(world, situation, "mates", 0, position);
    add_players(world, situation, "rivals", 1, position);
    return {std::move(world), 0};
  }
};

}  // namespace

const Artist& artist() {
  static const ElevenArtist only;
  return only;
}

}  // namespace understudy::eleven
