#pragma once

#include <string>

#include "render/picture_file.hpp"

namespace understudy {

/// The file's bytes. All frames share one palette, and each holds only what changed since the last.
std::string gif_of(const Animation& animation, glm::ivec2 size, const std::function<void(double)>& progress);

}  // namespace understudy
