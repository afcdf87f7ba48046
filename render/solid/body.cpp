#include "animation/skeleton.hpp"
#include "render/solid/troupe.hpp"

namespace understudy {
namespace {

using namespace animation;

// The kit is the shirt, unrolled, above a row of plain colours.
constexpr Vec2 kit_size{256, 160};
constexpr double swatch_side = 32;
enum Swatch : std::uint8_t { shirt, shorts, socks, skin, boots, hair };

Box plain(Swatch swatch) {
  const Vec2 middle =
      Vec2((static_cast<double>(swatch) + 0.5) * swatch_side, kit_size.y - swatch_side / 2) / kit_size;
  return {middle, middle};
}

void add_side(Mesh& mesh, std::size_t side) {
  const std::uint32_t arm = side == 0 ? 3 : 8;
  const std::uint32_t leg = arm + 2;
  const auto at = [&](Joint joint) { return rest_joints()[on(side, joint)]; };
  // Each is a height and a radius.
  const auto limb = [&](std::uint32_t bone, Swatch swatch, std::initializer_list<Vec2> profile) {
    std::vector<Mesh::Ring> rings;
    for (const Vec2 ring : profile)
      rings.push_back({{Vec2(rest_joints()[bones[bone].from]), ring.x}, Vec2(ring.y), bone});
    mesh.add_tube(rings, plain(swatch));
  };
  mesh.add_egg(at(shoulder), Vec3(0.062), arm, plain(shirt));
  limb(arm, shirt, {{1.29, 0.054}, {1.45, 0.061}});
  limb(arm, skin, {{1.16, 0.04}, {1.32, 0.05}});
  mesh.add_egg(at(elbow), Vec3(0.042), arm + 1, plain(skin));
  limb(arm + 1, skin, {{0.9, 0.027}, {1.08, 0.043}, {1.16, 0.04}});
  mesh.add_egg(at(wrist) - Vec3(0, 0, 0.04), {0.04, 0.028, 0.065}, arm + 1, plain(skin));
  mesh.add_egg(at(hip), Vec3(0.095), leg, plain(shorts));
  limb(leg, shorts, {{0.68, 0.088}, {0.96, 0.095}});
  limb(leg, skin, {{0.52, 0.058}, {0.72, 0.082}});
  mesh.add_egg(at(knee), Vec3(0.06), leg + 1, plain(skin));
  limb(leg + 1, skin, {{0.43, 0.056}, {0.52, 0.057}});
  limb(leg + 1, socks, {{0.06, 0.037}, {0.16, 0.038}, {0.35, 0.063}, {0.45, 0.058}});
  mesh.add_egg(at(ankle) + Vec3(0.055, 0, -0.035), {0.135, 0.05, 0.045}, leg + 2, plain(boots));
}

}  // namespace

Mesh body_mesh() {
  Mesh mesh;
  mesh.add_egg({0, 0, 0.99}, {0.11, 0.165, 0.13}, 0, plain(shorts));
  mesh.add_tube({{{0, 0, 1.0}, {0.124, 0.198}, 0},
                 {{0, 0, 1.13}, {0.11, 0.163}, 0},
                 {{0, 0, 1.27}, {0.118, 0.17}, 1},
                 {{0, 0, 1.42}, {0.115, 0.19}, 1},
                 {{0, 0, 1.5}, {0.08, 0.17}, 1},
                 {{0, 0, 1.535}, {0.04, 0.05}, 1}},
                {{0, 0}, {1, 0.97 - swatch_side / kit_size.y}});
  mesh.add_tube({{{0, 0, 1.5}, {0.052, 0.052}, 1}, {{0.01, 0, 1.63}, {0.05, 0.05}, head_bone}}, plain(skin));
  mesh.add_egg({0.02, 0, 1.68}, {0.098, 0.083, 0.118}, head_bone, plain(skin));
  mesh.add_egg({0, 0, 1.72}, {0.104, 0.088, 0.09}, head_bone, plain(hair));
  for (const std::size_t side : {0, 1}) add_side(mesh, side);
  return mesh;
}

Texture kit_of(const TrackedPlayer& player) {
  constexpr Colour dark = Colour::of(0x1c2230);
  constexpr Colour white = Colour::of(0xf4f4f4);
  const Colour team = daylight_palette.teams.at(player.team);
  const Colour top =
      player.role == "GK" ? blend(team, player.team == 0 ? daylight_palette.highlight : dark, 0.65) : team;
  Scene scene{{{}, kit_size}, top};
  // Everyone has the same wooden skin, since tracking says nothing of a person's looks.
  const std::array colours{
      top, player.team == 0 ? dark : white, team, Colour::of(0xc49a6c), dark, Colour::of(0x4a3628)};
  for (Vec2 corner{}; const Colour colour : colours) {
    scene.add(Polygon{Box{corner, corner + swatch_side}.corners(), colour});
    corner.x += swatch_side;
  }
  const std::string number = player.number.substr(0, 3);
  const Colour ink = player.role == "GK" && player.team == 0 ? dark : white;
  scene.add(Caption{number, {0.25 * kit_size.x, 102}, 62, ink});
  scene.add(Caption{number, {0.75 * kit_size.x, 112}, 34, ink});
  return {std::move(scene), kit_size};
}

}  // namespace understudy
