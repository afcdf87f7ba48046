#pragma once

#include "engine/footage.hpp"
#include "render/solid/model.hpp"

namespace understudy {

inline constexpr Colour sky_colour = Colour::of(0xa9cdee);
inline constexpr Vec3 towards_the_sun{-0.36, -0.48, 0.8};

struct Stadium {
  explicit Stadium(const Footage& footage);

  Model ground;
  Model props;
  Model stands;  ///< With the land around them.
  Model ball;    ///< About its centre.
};

}  // namespace understudy
