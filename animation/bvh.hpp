#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "animation/skeleton.hpp"
#include "core/result.hpp"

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

/// An error names the line.
Result<Capture> parse_bvh(std::string_view text);

}  // namespace understudy::animation
