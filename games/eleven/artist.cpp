#include <cmath>

#include "datasets/tracking.hpp"
#include "games/eleven/drill.hpp"
#include "games/eleven/parts.hpp"
#include "games/eleven/pitch.hpp"
#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

constexpr double run_off = 4;

Box surroundings_of(Vec2 pitch) {
  return Box{-pitch / 2.0, pitch / 2.0}.grown(run_off);
}

/// The world of a play that cannot run has no state.
Board board_of(const World& world) {
  if (!world.game_state.has_value()) return {};
  const State& state = state_of(world);
  return state.drill ? state.drill->board : Board{.pitch = state.pitch};
}

void draw_mark(const Mark& mark, const Palette& palette, Scene& scene) {
  const Colour colour = mark.colour.empty() ? palette.ink : kit_colour(mark.colour, palette);
  const Box box = Box{mark.at, mark.at}.with(mark.to);
  if (mark.kind == "text") return scene.add(Caption{mark.text, mark.at, 1.3, colour});
  const auto cone = [&](Vec2 at) {
    scene.add(Polygon{{at + Vec2(-0.45, -0.35), at + Vec2(0.45, -0.35), at + Vec2(0, 0.55)},
                      kit_colour(mark.colour, palette)});
  };
  if (mark.kind == "cone") return cone(mark.at);
  if (mark.kind == "grid") {
    scene.add(Polygon{box.corners(), colour.faded(0.05), {colour.faded(0.45), 0.08, true}});
    std::ranges::for_each(box.corners(), cone);
    return;
  }
  // Its net is on the side away from the middle.
  Vec2 back = left_of(direction_of(mark.to - mark.at)) * 0.9;
  if (glm::dot(back, box.centre()) < 0) back = -back;
  const Polyline net{mark.at, mark.at + back, mark.to + back, mark.to};
  scene.add(Polygon{net, colour.faded(0.2)});
  scene.add(Line{net, {colour, 0.2}});
}

class ElevenArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override { return field_for(World(), palette); }

  Scene field_for(const World& world, const Palette& palette) const override {
    const Board board = board_of(world);
    const Vec2 size = size_of(board);
    Scene scene{surroundings_of(size), palette.background};
    if (board.lines) {
      pitch_of(size).draw(palette, scene);
    } else {
      scene.add(Polygon{Box{-size / 2.0, size / 2.0}.corners(), palette.ground});
    }
    for (const Mark& mark : board.marks) draw_mark(mark, palette, scene);
    return scene;
  }
  double player_radius() const override { return 1; }
  Box framing(const World& world) const override { return surroundings_of(size_of(board_of(world))); }

  void mark(const World& world, const Palette& palette, Scene& scene) const override {
    const Board board = board_of(world);
    if (!board.offside || world.players.empty()) return;
    const Vec2 end(offside_line(world, 0), size_of(board).y / 2);
    if (end.x > std::max(0.0, world.ball.position.x))
      scene.add(Line{{end, end * Vec2(1, -1)}, {palette.teams[1].faded(0.55), 0.12, true}});
  }

  bool shows_ball(const World& world) const override {
    const State& state = state_of(world);
    return !state.ball_seen || state.ball_seen->position(world.time - state.tracks_began) == 1;
  }
  std::vector<Prop> props(const World& world) const override {
    const Board board = board_of(world);
    std::vector<Prop> props = board.lines ? pitch_of(size_of(board)).goals() : std::vector<Prop>();
    for (const Mark& mark : board.marks) {
      const auto stand = [&](Vec2 at, double radius, double height, Colour colour) {
        props.push_back({{at - radius, 0}, {at + radius, height}, colour});
      };
      const Polyline cones = mark.kind == "grid" ? Box{mark.at, mark.to}.corners()
                                                 : Polyline(mark.kind == "cone" ? 1 : 0, mark.at);
      for (const Vec2 cone : cones) stand(cone, 0.1, 0.3, kit_colour(mark.colour, daylight_palette));
      for (const Vec2 post : {mark.at, mark.to}) {
        if (mark.kind == "goal") stand(post, 0.05, 1.2, daylight_palette.ink);
      }
    }
    return props;
  }

  void dress(const Player& player, TrackedPlayer& figure) const override {
    if (player.name.size() <= 3) figure.number = player.name;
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
