#pragma once

#include "render/paint.hpp"
#include "render/picture_file.hpp"

namespace understudy {

/// How our MP4 files begin.
inline constexpr std::string_view mp4_opening{
    "\0\0\0\x18"
    "ftypisom",
    12};

/// An MP4 file's bytes: H.264 in its baseline profile, which every phone plays. Odd sides lose a pixel.
std::string mp4_of(const Animation& animation, glm::ivec2 size, const Progress& progress);

/// What modules/h264 offers.
struct H264Module {
  static constexpr const char *name = "h264", *need = "saving a video needs OpenH264";

  /// For each frame, its network abstraction layer units without their start codes.
  using Frames = std::vector<std::vector<std::string>>;
  Frames (*encode)(std::size_t frames, double frame_rate, glm::ivec2 size,
                   const std::function<Pixels(std::size_t)>& pixels);
};

}  // namespace understudy
