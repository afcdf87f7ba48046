#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "animation/skeleton.hpp"

namespace understudy::animation {

/// A BVH file, as the place of each of its joints in each frame, in its own units and axes.
struct Capture {
  struct Node {
    std::string name;  ///< Empty for an End Site.
    std::size_t parent = 0;
  };

  std::vector<Node> nodes;
  double frame_seconds = 0;
  std::vector<std::vector<Vec3>> frames;
};

/// A refusal names the line.
Capture parse_bvh(std::string_view text);

/// Finds our joints among the capture's by their names, and takes the direction of each bone. Units and the
/// up axis are worked out from the body. A refusal says which joints are missing.
Clip retarget(const Capture& capture);

}  // namespace understudy::animation
