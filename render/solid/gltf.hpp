#pragma once

#include <string>
#include <string_view>

#include "animation/motion.hpp"
#include "engine/footage.hpp"
#include "render/play_pictures.hpp"

namespace understudy {

inline constexpr double longest_gltf_seconds = 600;

/// A stretch of footage as a binary glTF file: the stadium, a skinned figure for each player, the ball,
/// cameras, and one animation. docs/replays.md describes it.
std::string glb_of(const Footage& footage, const animation::Motion& motion, Span span,
                   const Progress& progress = {});

/// One HTML file that plays a clip from `glb_of`, on a screen or in a headset, and loads nothing from
/// elsewhere. Refuses if this build could not fetch three.js.
std::string webxr_page(std::string_view title, std::string_view glb);

}  // namespace understudy
