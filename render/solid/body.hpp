#pragma once

#include "datasets/tracking.hpp"
#include "render/solid/model.hpp"

namespace understudy {

/// A player at rest, whose vertices follow the bones of animation/skeleton.hpp.
Mesh body_mesh();
/// His team's colours, with his number on the back and the chest.
Texture kit_of(const TrackedPlayer& player);

}  // namespace understudy
