#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "core/replacing.hpp"
#include "core/work.hpp"
#include "engine/scene.hpp"

// Scenes to files, with no display. Each replaces its file in one step, or refuses and leaves it as it was.
// Only force replaces a file of another format.
namespace understudy {

enum class PictureFormat : std::uint8_t { png, svg, pdf, gif, mp4 };
inline bool is_animated(PictureFormat format) {
  return format == PictureFormat::gif || format == PictureFormat::mp4;
}

inline constexpr int usual_picture_width = 1200;
inline constexpr int largest_picture_side = 8192;
inline constexpr std::size_t most_frames = 3000;
inline constexpr std::size_t most_video_frames = 45'000;

/// By the name's ending. Refuses any other.
PictureFormat format_of(const std::filesystem::path& file);

/// What `render` writes under this name, for any of its endings.
Successor picture_named(const std::filesystem::path& file);

/// `width` is in pixels, of which an SVG or a PDF has 96 to the inch. The height follows from the bounds.
void save_picture(const Scene& scene, const std::filesystem::path& file, int width = usual_picture_width,
                  Force force = {});

/// A PDF with each scene centred on a page of this size, in points. It leaves no margin of its own.
void save_pages(std::span<const Scene> pages, const std::filesystem::path& file, Vec2 page_size,
                Force force = {});

struct Animation {
  std::size_t frames = 0;
  double frame_rate = 25;
  /// Frames are asked for in any order, and some twice. The first one's bounds set the shape of all.
  std::function<Scene(std::size_t frame)> scene;
};

/// A GIF file's bytes. All frames share one palette, and each holds only what changed since the last.
std::string gif_of(const Animation& animation, glm::ivec2 size, const Progress& progress);

/// An MP4 video, or a GIF that loops with a pause on its last frame.
void save_animation(const Animation& animation, const std::filesystem::path& file,
                    int width = usual_picture_width, const Progress& progress = {}, Force force = {});

}  // namespace understudy
