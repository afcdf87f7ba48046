#pragma once

#include <memory>
#include <span>

#include <imgui.h>

#include "animation/skeleton.hpp"
#include "engine/footage.hpp"
#include "render/solid/camera.hpp"

namespace understudy::viewer {

/// One moment, as it is to be drawn.
struct Shot {
  struct Body {
    std::size_t player = 0;
    animation::Pose pose;
    bool ghost = false;
  };

  Camera camera;
  std::vector<Body> bodies;
  std::optional<Vec3> ball;
  std::optional<std::size_t> unseen;  ///< Whose eyes these are. Only his shadow shows.

  glm::mat4 projection(double aspect) const;
};

/// Draws footage with OpenGL. Make, use and destroy it on the window's thread.
class Studio {
 public:
  explicit Studio(const Footage& footage);
  ~Studio();

  /// The picture is upside down, and lasts until the next call.
  ImTextureID draw(const Shot& shot, glm::ivec2 size);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace understudy::viewer
