#pragma once

#include "engine/artist.hpp"

// Solid things as plain data, which the window and the exports both draw. Metres, with z up.
namespace understudy {

struct Mesh {
  struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;  ///< From the top left of the texture.
    std::uint32_t bone = 0;
  };
  /// A level ellipse.
  struct Ring {
    Vec3 centre;
    Vec2 radii;
    std::uint32_t bone = 0;
  };

  void add_box(Vec3 low, Vec3 high, Vec2 uv);
  /// A skin over rings that go upwards, wrapped once in this part of the texture, from his left side.
  void add_tube(const std::vector<Ring>& rings, Box uv);
  void add_egg(Vec3 centre, Vec3 radii, std::uint32_t bone, Box uv);

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> triangles;  ///< Three corners each, anticlockwise from outside.
};

/// A Scene, painted on a surface.
struct Texture {
  Scene scene;
  glm::ivec2 size;
};

struct Model {
  Mesh mesh;
  Texture texture;
};

}  // namespace understudy
