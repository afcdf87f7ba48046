#pragma once

#include <string>
#include <string_view>

namespace understudy {

/// One HTML file that plays a clip from `glb_of`, on a screen or in a headset, and loads nothing from
/// elsewhere. Refuses if this build could not fetch three.js.
std::string webxr_page(std::string_view title, std::string_view glb);

}  // namespace understudy
