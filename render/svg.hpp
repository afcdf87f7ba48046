#pragma once

#include <span>

#include "engine/scene.hpp"

namespace understudy {

/// The shapes as elements for an `<svg>` in a page, in the scene's units with y turned down. Unlike Cairo's
/// files, they can be grouped and moved by a script, and their words are text.
std::string svg_elements(std::span<const Shape> shapes);
std::string svg_view_box(const Box& bounds);
std::string css_colour(Colour colour);

}  // namespace understudy
