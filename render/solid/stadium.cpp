#include "render/solid/stadium.hpp"

#include <algorithm>

#include "render/layout.hpp"

namespace understudy {
namespace {

Model ground_of(Scene scene) {
  constexpr double pixels = 3072;
  const Box bounds = scene.bounds;
  Mesh mesh{.triangles = {0, 1, 2, 0, 2, 3}};
  for (const Vec2 corner : Box{}.corners()) {
    const Vec2 shown = scene.upright ? Vec2(1 - corner.y, corner.x) : corner;
    mesh.vertices.push_back(
        {Vec3(bounds.low + corner * bounds.size(), 0), {0, 0, 1}, Vec2(shown.x, 1 - shown.y)});
  }
  scene = as_shown(std::move(scene));
  const Vec2 size = scene.bounds.size();
  return {mesh, {std::move(scene), glm::ceil(size * pixels / std::max(size.x, size.y))}};
}

Model model_of(const std::vector<Prop>& props) {
  constexpr int swatches = 16;
  Model model{.texture = {{{{}, {swatches, 1}}}, {8 * swatches, 8}}};
  std::vector<Colour> colours;
  for (const Prop& prop : props) {
    const auto index =
        static_cast<double>((std::ranges::find(colours, prop.colour) - colours.begin()) % swatches);
    if (std::ranges::count(colours, prop.colour) == 0) {
      colours.push_back(prop.colour);
      model.texture.scene.add(Polygon{Box{{index, 0}, {index + 1, 1}}.corners(), prop.colour});
    }
    model.mesh.add_box(prop.low, prop.high, {(index + 0.5) / swatches, 0.5});
  }
  return model;
}

/// None on the near side, where the broadcast camera is.
std::vector<Prop> stands_around(Box field) {
  constexpr int rows = 10;
  const Box land = field.grown(400);
  std::vector<Prop> props{{{land.low, -1}, {land.high, -0.08}, daylight_palette.background}};
  const auto add_ring = [&](Box inner, double depth, double height, Colour colour) {
    const Box outer = inner.grown(depth);
    props.push_back({{outer.low.x, inner.high.y, -0.1}, {outer.high, height}, colour});
    props.push_back({{outer.low.x, field.low.y, -0.1}, {inner.low.x, inner.high.y, height}, colour});
    props.push_back({{inner.high.x, field.low.y, -0.1}, {outer.high.x, inner.high.y, height}, colour});
  };
  add_ring(field.grown(1), 0.2, 0.9, Colour::of(0x24406b));
  for (int row = 0; row < rows; ++row)
    add_ring(field.grown(4 + 1.4 * row), 1.4, 1.2 + 0.75 * row,
             Colour::of(row % 2 == 0 ? 0x8d96a3 : 0x6f7a8a));
  return props;
}

Model ball_model(const Prop& shape) {
  Model ball{.texture = {{{{}, {6, 3}}, shape.colour}, {96, 48}}};
  for (int spot = 0; spot < 6; ++spot)
    ball.texture.scene.add(Disc{{spot + 0.5, spot % 2 == 0 ? 0.9 : 2.1}, 0.33, Colour::of(0x30343c)});
  ball.mesh.add_egg({}, shape.high, 0, {});
  return ball;
}

}  // namespace

Stadium::Stadium(const Footage& footage)
    : ground(ground_of(footage.ground)),
      props(model_of(footage.props)),
      stands(model_of(stands_around(footage.ground.bounds))),
      ball(ball_model(footage.game->artist().ball())) {}

}  // namespace understudy
