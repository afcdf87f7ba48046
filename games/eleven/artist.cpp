#include <cmath>

#include "games/eleven/parts.hpp"
#include "games/eleven/state.hpp"
#include "render/soccer_pitch.hpp"

namespace understudy::eleven {
namespace {

constexpr double run_off = 4;

Box surroundings_of(Vec2 pitch) {
  return Box{-pitch / 2.0, pitch / 2.0}.grown(run_off);
}

/// By the Laws of the Game.
SoccerPitch pitch_of(Vec2 size) {
  const double half_arc = std::acos(5.5 / 9.15);
  return {.size = size,
          .goal = {2, 7.32, 2.44},
          .line_width = 0.14,
          .stripes = 18,
          .centre_radius = 9.15,
          .corner_radius = 1,
          .penalty_distance = 11,
          .areas = {SoccerPitch::area_of(16.5, 40.32), SoccerPitch::area_of(5.5, 18.32),
                    arc({11, 0}, 9.15, -half_arc, half_arc)}};
}

class ElevenArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override {
    Scene scene{surroundings_of(usual_pitch), palette.background};
    pitch_of(usual_pitch).draw(palette, scene);
    return scene;
  }
  double player_radius() const override { return 1; }
  Box framing(const World& world) const override { return surroundings_of(state_of(world).pitch); }

  void mark(const World& world, const Palette& palette, Scene& scene) const override {
    if (state_of(world).pitch == usual_pitch) return;
    scene.add(Polygon{surroundings_of(usual_pitch).corners(), palette.background});
    pitch_of(state_of(world).pitch).draw(palette, scene);
  }

  bool shows_ball(const World& world) const override {
    const State& state = state_of(world);
    return !state.ball_seen || state.ball_seen->position(world.time - state.tracks_began) == 1;
  }
  std::vector<Prop> props(const World& world) const override {
    return pitch_of(state_of(world).pitch).goals();
  }

  World glimpse(const Situation& situation) const override {
    const Vec2 position = vector_of(situation["position"]);
    World world;
    world.game_state = State{};
    const bool earlier = situation.schema().mover() == nullptr;
    const ValueView ball = situation[earlier ? "ball_position" : "ball"];
    if (!std::isnan(ball[0])) world.ball.position = {vector_of(ball), situation["ball_height"][0]};
    const Vec2 velocity = vector_of(situation["velocity"]);
    world.players.push_back({.position = position, .velocity = velocity, .heading = direction_of(velocity)});
    add_players(world, situation, "mates", 0, earlier ? position : Vec2{});
    add_players(world, situation, "rivals", 1, earlier ? position : Vec2{});
    return world;
  }
};

}  // namespace

const Artist& artist() {
  static const ElevenArtist only;
  return only;
}

}  // namespace understudy::eleven
