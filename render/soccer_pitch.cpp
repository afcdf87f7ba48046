#include "render/soccer_pitch.hpp"

#include <numbers>

namespace understudy {

void SoccerPitch::draw(const Palette& palette, Scene& scene) const {
  const Box turf{-size / 2.0, size / 2.0};
  scene.add(Polygon{turf.corners(), palette.ground});
  for (int stripe = 0; stripe < stripes; stripe += 2) {
    const Vec2 low = turf.low + Vec2(stripe * size.x / stripes, 0);
    scene.add(Polygon{Box{low, low + size / Vec2(stripes, 1)}.corners(),
                      blend(palette.ground, palette.markings, 0.06)});
  }
  const Stroke chalk{palette.markings, line_width};
  const auto spot = [&](Vec2 at) { scene.add(Disc{at, 1.4 * line_width, palette.markings}); };
  scene.add(Polygon{turf.corners(), {}, chalk});
  scene.add(Line{{{0, turf.low.y}, {0, turf.high.y}}, chalk});
  scene.add(Disc{{}, centre_radius, {}, chalk});
  spot({});

  for (const int team : {0, 1}) {
    const auto placed = [&](std::vector<Vec2> points) {
      for (Vec2& point : points) point = turned_for(team, point + Vec2(turf.low.x, 0));
      return points;
    };
    for (const std::vector<Vec2>& area : areas) scene.add(Line{placed(area), chalk});
    spot(turned_for(team, {turf.low.x + penalty_distance, 0}));
    for (const double side : {-1.0, 1.0})
      scene.add(
          Line{placed(arc({0, side * turf.high.y}, corner_radius, 0, -side * std::numbers::pi / 2)), chalk});
    const std::vector<Vec2> net = placed(area_of(-goal.x, goal.y));
    scene.add(Polygon{net, blend(palette.background, palette.teams[team], 0.18)});
    scene.add(Line{net, {palette.teams[team], 1.6 * line_width}});
  }
}

std::vector<Prop> SoccerPitch::goals() const {
  constexpr double post = 0.06;
  constexpr double twine = 0.008;
  constexpr int meshes = 6;
  std::vector<Prop> props;
  for (const double end : {-1.0, 1.0}) {
    // From shares of the depth, the half width and the height.
    const auto add = [&](Vec3 from, Vec3 to, double radius) {
      const Vec3 scale = goal * Vec3(end, 0.5, 1);
      const Vec3 line(end * size.x / 2, 0, 0);
      props.push_back({line + glm::min(from * scale, to * scale) - radius,
                       line + glm::max(from * scale, to * scale) + radius, Colour::of(0xffffff)});
    };
    add({0, -1, 1}, {0, 1, 1}, post);
    for (const double side : {-1.0, 1.0}) add({0, side, 0}, {0, side, 1}, post);
    for (int mesh = 1; mesh <= meshes; ++mesh) {
      const double share = 1.0 * mesh / meshes;
      add({1, -1, share}, {1, 1, share}, twine);
      for (const double side : {-1.0, 1.0}) {
        add({0, side, share}, {1, side, share}, twine);
        add({share, side, 0}, {share, side, 1}, twine);
        for (const double y : {side * share, side * (share - 0.5 / meshes)}) {
          add({1, y, 0}, {1, y, 1}, twine);
          add({0, y, 1}, {1, y, 1}, twine);
        }
      }
    }
  }
  return props;
}

}  // namespace understudy
