#include "games/squad/parts.hpp"
#include "games/squad/sensors.hpp"
#include "games/squad/state.hpp"

namespace understudy::squad {
namespace {

constexpr double radius = 0.85;
constexpr double tracer_seconds = 0.15;
constexpr double margin = 1;
constexpr Box usual_ground{{}, {usual_size.x * cell_size, usual_size.y * cell_size}};

/// Cells that are side by side in a row become one shape.
void draw_ground(const Map& map, const Palette& palette, Scene& scene) {
  scene.add(Polygon{usual_ground.grown(margin).corners(), palette.background});
  scene.add(Polygon{map.bounds().corners(), palette.ground, {palette.markings, 0.15}});
  for (int y = 0; y < map.size.y; ++y) {
    for (int x = 0, end = 0; x < map.size.x; x = end) {
      const Ground ground = map.at({x, y});
      while (end < map.size.x && map.at({end, y}) == ground) ++end;
      const Box run{Vec2(x, y) * cell_size, Vec2(end, y + 1) * cell_size};
      const Colour wall = blend(palette.markings, palette.ink, 0.35);
      if (ground == Ground::wall) scene.add(Polygon{run.corners(), wall, {wall, 0.1}});
      if (ground == Ground::cover)
        scene.add(Polygon{run.grown(-0.15).corners(), blend(palette.ground, palette.markings, 0.55)});
    }
  }
}

class SquadArtist final : public Artist {
 public:
  Scene field(const Palette& palette) const override {
    return {
        usual_ground.grown(margin), palette.background, {Polygon{usual_ground.corners(), palette.ground}}};
  }
  double player_radius() const override { return radius; }
  Box framing(const World& world) const override {
    return (state_of(world).terrain ? map_of(world).bounds() : usual_ground).grown(margin);
  }

  void mark(const World& world, const Palette& palette, Scene& scene) const override {
    const State& state = state_of(world);
    if (state.terrain) draw_ground(state.terrain->map, palette, scene);
    for (const double ring : {0.6, 1.5}) scene.add(Disc{state.objective, ring, {}, {palette.ink, 0.2}});
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      const Player& player = world.players[id];
      const Soldier& soldier = state.soldiers[id];
      if (player.lost || state.outcome) continue;
      if (soldier.pinned > 0.05)
        scene.add(Disc{player.position, radius * (1 + soldier.pinned), palette.ink.faded(0.3)});
      if (world.time - soldier.fired_at < tracer_seconds)
        scene.add(Line{{player.position, soldier.shot_end}, {palette.teams[player.team].faded(0.8), 0.12}});
    }
  }

  void annotate(const World& world, const Palette& palette, Scene& scene) const override {
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      const std::optional<Vec2>& destination = state_of(world).soldiers[id].destination;
      if (destination && !world.players[id].lost)
        scene.add(Line{{world.players[id].position, *destination}, {palette.ink.faded(0.4), 0.1, true}});
    }
  }

  std::vector<Prop> props(const World& world) const override {
    const Map& map = map_of(world);
    std::vector<Prop> blocks;
    for (int index = 0; index < map.size.x * map.size.y; ++index) {
      const Cell cell(index % map.size.x, index / map.size.x);
      if (map.open(cell)) continue;
      const bool wall = map.at(cell) == Ground::wall;
      blocks.push_back({{Vec2(cell) * cell_size, 0},
                        {Vec2(cell + 1) * cell_size, wall ? 2.6 : 1},
                        Colour::of(wall ? 0xc9c2b4 : 0x9c8a62)});
    }
    return blocks;
  }

  World glimpse(const Situation& situation) const override {
    const Vec2 middle = Vec2(usual_size) * cell_size * Vec2(0.35, 0.5);
    const auto placed = [&](ValueView seen) { return middle + vector_of(seen); };
    World world;
    world.ball.position = {placed(situation["leader"]), 0};
    world.players.push_back({.position = middle});
    for (const int team : {0, 1}) {
      const EntityRows rows =
          schema().rows(*schema().sensor(team == 0 ? "mates" : "threats"), situation.values());
      for (std::size_t row = 0; row < rows.size(); ++row)
        world.players.push_back({.team = team, .position = placed(rows[row]), .heading = {1 - 2 * team, 0}});
    }
    world.game_state = State{.objective = placed(situation["objective"]),
                             .soldiers = std::vector(world.players.size(), Soldier{.known = true})};
    return world;
  }
};

}  // namespace

const Artist& artist() {
  static const SquadArtist only;
  return only;
}

}  // namespace understudy::squad
