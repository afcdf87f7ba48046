#include "animation/skeleton.hpp"
#include "render/lettering.hpp"
#include "render/solid/troupe.hpp"

namespace understudy {
namespace {

using namespace animation;

// The kit is the shirt, unrolled, above a row of plain colours.
constexpr Vec2 kit_size{256, 160};
constexpr double swatch_side = 32;
enum Swatch : std::uint8_t { shirt, shorts, socks, skin, boots, hair, helmet, mask };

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

void add_armour(Mesh& mesh) {
  mesh.add_egg({-0.012, 0, 1.71}, {0.128, 0.118, 0.135}, head_bone, plain(helmet));
  for (const double height : {1.6, 1.645})
    mesh.add_egg({0.06, 0, height}, {0.1, 0.1, 0.011}, head_bone, plain(mask));
  mesh.add_egg({0, 0, 1.49}, {0.125, 0.27, 0.085}, 1, plain(shirt));
  for (const std::size_t side : {0, 1}) {
    const std::uint32_t arm = side == 0 ? 3 : 8;
    const Vec3 knee_at = rest_joints()[on(side, knee)];
    mesh.add_egg(rest_joints()[on(side, shoulder)] + Vec3(0, side == 0 ? 0.03 : -0.03, 0.02),
                 {0.11, 0.1, 0.095}, 1, plain(shirt));
    mesh.add_tube(
        {{{Vec2(knee_at), 0.5}, Vec2(0.07), arm + 2}, {{Vec2(knee_at), 0.76}, Vec2(0.098), arm + 2}},
        plain(shorts));
    mesh.add_egg(knee_at, Vec3(0.073), arm + 3, plain(shorts));
  }
}

}  // namespace

Mesh body_mesh(const Tracking& match) {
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
  if (std::ranges::any_of(match.players, &TrackedPlayer::padded)) add_armour(mesh);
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
  const std::array colours{top,
                           player.team == 0 ? dark : white,
                           team,
                           Colour::of(0xc49a6c),
                           dark,
                           Colour::of(0x4a3628),
                           player.team == 0 ? white : blend(team, dark, 0.55),
                           Colour::of(0x8a909a)};
  for (Vec2 corner{}; const Colour colour : colours) {
    scene.add(Polygon{Box{corner, corner + swatch_side}.corners(), colour});
    corner.x += swatch_side;
  }
  const std::string number = printable(player.number.substr(0, 4));
  const double narrowing = std::min(1.0, 1.3 / std::max(width_of(number, 1), 1.0));
  const Colour ink = player.role == "GK" && player.team == 0 ? dark : white;
  scene.add(Caption{number, {0.25 * kit_size.x, 102}, 62 * narrowing, ink});
  scene.add(Caption{number, {0.75 * kit_size.x, 112}, 34 * narrowing, ink});
  return {std::move(scene), kit_size};
}

}  // namespace understudy
