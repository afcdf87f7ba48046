#include "render/goals.hpp"

namespace understudy {

std::vector<Prop> goals(double half_length, Vec3 size) {
  constexpr double post = 0.06;
  constexpr double twine = 0.008;
  constexpr int meshes = 6;
  std::vector<Prop> props;
  for (const double end : {-1.0, 1.0}) {
    // From shares of the depth, the half width and the height.
    const auto add = [&](Vec3 from, Vec3 to, double radius) {
      const Vec3 scale = size * Vec3(end, 0.5, 1);
      const Vec3 line(end * half_length, 0, 0);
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
