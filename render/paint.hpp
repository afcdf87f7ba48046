#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/module.hpp"
#include "engine/scene.hpp"

namespace understudy {

/// IBM Plex Sans as a TrueType file. It is part of the program, so pictures and the window look the same on
/// any machine.
std::span<const unsigned char> font_file();

/// As 0x00RRGGBB, row by row from the top.
using Pixels = std::vector<std::uint32_t>;

/// What modules/cairo offers. Each fills the size with a scene's background, and centres its bounds on that.
struct CairoModule {
  static constexpr const char *name = "cairo", *need = "saving a picture needs Cairo";

  Pixels (*pixels_of)(const Scene& scene, glm::ivec2 size);
  std::string (*png_of)(Pixels pixels, glm::ivec2 size);
  std::string (*svg_of)(const Scene& scene, glm::ivec2 size);
  std::string (*pdf_of)(std::span<const Scene> pages, Vec2 size);
};

inline Pixels pixels_of(const Scene& scene, glm::ivec2 size) {
  return loaded<CairoModule>().pixels_of(scene, size);
}

inline std::string png_of(const Scene& scene, glm::ivec2 size) {
  return loaded<CairoModule>().png_of(pixels_of(scene, size), size);
}

}  // namespace understudy
