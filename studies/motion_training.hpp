#pragma once

#include "animation/motion.hpp"
#include "core/work.hpp"

namespace understudy {

struct MotionTraining {
  animation::Motion motion;
  std::size_t clips = 0;
  std::size_t frames = 0;       ///< In the clips that are not kicks.
  std::size_t frames_used = 0;  ///< In which he stands, walks or runs.
};

animation::Clip load_clip(const std::filesystem::path& file);

/// From BVH files, and those anywhere in the folders. One with "kick" in its name or its folder's is a kick.
MotionTraining train_motion(const std::vector<std::filesystem::path>& paths, std::size_t epochs,
                            std::uint64_t seed, const Progress& progress = {});

}  // namespace understudy
