#pragma once

#include <memory>

#include <cairo/cairo.h>

#include "sim/scene.hpp"

// Scenes on Cairo's surfaces. Only render/ includes this.
namespace understudy {

struct SurfaceDeleter {
  void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
};
using Surface = std::unique_ptr<cairo_surface_t, SurfaceDeleter>;

/// Refuses if Cairo has failed.
void check(cairo_status_t status);

/// Fills a surface of this size with the background, and centres the scene's bounds on it. No line is thinner
/// than `hairline`.
void paint(const Scene& scene, cairo_surface_t* surface, Vec2 size, double hairline);

/// Its pixels are 0x??RRGGBB, row by row from the top, with no padding.
Surface image_of(const Scene& scene, glm::ivec2 size);

}  // namespace understudy
