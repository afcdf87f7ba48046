#include "render/solid/model.hpp"

#include <numbers>

namespace understudy {

void Mesh::add_box(Vec3 low, Vec3 high, Vec2 uv) {
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const bool upper = face % 2 == 1;
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (const Vec2 corner : Box{}.corners()) {
      Vec3 share{};
      Vec3 normal{};
      share[axis] = upper ? 1 : 0;
      normal[axis] = upper ? 1 : -1;
      share[(axis + (upper ? 1 : 2)) % 3] = corner.x;
      share[(axis + (upper ? 2 : 1)) % 3] = corner.y;
      vertices.push_back({glm::mix(low, high, share), normal, uv});
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) triangles.push_back(first + corner);
  }
}

void Mesh::add_tube(const std::vector<Ring>& rings, Box uv) {
  constexpr std::uint32_t sides = 12;
  const auto first = static_cast<std::uint32_t>(vertices.size());
  for (std::uint32_t level = 0; level < rings.size(); ++level) {
    const Ring& ring = rings[level];
    const double height =
        (ring.centre.z - rings.front().centre.z) / (rings.back().centre.z - rings.front().centre.z);
    for (std::uint32_t side = 0; side <= sides; ++side) {
      const double round = 1.0 * side / sides;
      const Vec2 out(-std::sin(2 * std::numbers::pi * round), std::cos(2 * std::numbers::pi * round));
      const auto on = [&](const Ring& each) { return each.centre + Vec3(out * each.radii, 0); };
      const Vec3 upward =
          on(rings[std::min<std::size_t>(level + 1, rings.size() - 1)]) - on(rings[std::max(level, 1U) - 1]);
      const Vec3 normal = glm::normalize(glm::cross(Vec3(Vec2(-out.y, out.x) * ring.radii, 0), upward));
      vertices.push_back({on(ring), normal, uv.low + uv.size() * Vec2(round, 1 - height), ring.bone});
      if (level == 0 || side == 0) continue;
      const std::uint32_t here = first + level * (sides + 1) + side;
      triangles.insert(triangles.end(),
                       {here, here - 1, here - sides - 2, here, here - sides - 2, here - sides - 1});
    }
  }
}

void Mesh::add_egg(Vec3 centre, Vec3 radii, std::uint32_t bone, Box uv) {
  constexpr int levels = 6;
  std::vector<Ring> rings;
  for (int level = 0; level <= levels; ++level) {
    const double angle = std::numbers::pi * std::lerp(0.002, 0.998, 1.0 * level / levels);
    rings.push_back({centre - Vec3(0, 0, radii.z * std::cos(angle)), Vec2(radii) * std::sin(angle), bone});
  }
  add_tube(rings, uv);
}

}  // namespace understudy
