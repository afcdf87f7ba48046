#pragma once

#include <memory>

#include <cairo/cairo.h>

#include "engine/scene.hpp"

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

/// As 0x00RRGGBB, row by row from the top.
std::vector<std::uint32_t> pixels_of(const Scene& scene, glm::ivec2 size);
std::string png_of(const Scene& scene, glm::ivec2 size);

/// For Cairo to write a stream through. `bytes` is a std::string.
cairo_status_t append_to(void* bytes, const unsigned char* more, unsigned int count);

}  // namespace understudy
