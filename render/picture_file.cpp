#include "render/picture_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/refusal.hpp"
#include "render/layout.hpp"
#include "render/paint.hpp"
#include "render/video.hpp"

namespace understudy {
namespace {

constexpr double points_per_pixel = 0.75;
/// Of all an animation's frames together.
constexpr double most_pixels = 4e9;

glm::ivec2 size_of(const Scene& scene, int width, const std::filesystem::path& file) {
  const double height = std::round(width * scene.bounds.size().y / scene.bounds.size().x);
  if (!(width >= 1 && width <= largest_picture_side && height >= 0 && height <= largest_picture_side)) {
    throw Refusal(
        formatted("{}: it would be {} by {} pixels, and a side may have 1 to {}; choose another width",
                  file.string(), width, height, largest_picture_side));
  }
  return {width, std::max(height, 1.0)};
}

}  // namespace

PictureFormat format_of(const std::filesystem::path& file) {
  const std::string ending = lower_case(file.extension().string());
  if (ending == ".png") return PictureFormat::png;
  if (ending == ".svg") return PictureFormat::svg;
  if (ending == ".pdf") return PictureFormat::pdf;
  if (ending == ".gif") return PictureFormat::gif;
  if (ending == ".mp4") return PictureFormat::mp4;
  throw Refusal(file.string() +
                ": a picture's name must end in .png, .svg, .pdf, .gif or .mp4; for 3D, in .glb or .html");
}

Successor picture_named(const std::filesystem::path& file) {
  // People write the first three by hand too, so those are known by the way that ours begin.
  static const std::map<std::string, std::string_view> openings{
      {".svg",
       "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink="},
      {".html", "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>"},
      {".dot", "digraph situations {"},
      {".png", "\x89PNG"},
      {".pdf", "%PDF"},
      {".gif", "GIF8"},
      {".mp4", mp4_opening},
      {".glb", "glTF"}};
  const auto found = openings.find(lower_case(file.extension().string()));
  return {found == openings.end() ? "" : found->second};
}

void save_picture(const Scene& scene, const std::filesystem::path& file, int width, Force force) {
  if (scene.upright) return save_picture(as_shown(scene), file, width, force);
  const PictureFormat format = format_of(file);
  const glm::ivec2 size = size_of(scene, width, file);
  if (is_animated(format)) {
    save_animation({.frames = 1, .scene = [&](std::size_t) { return scene; }}, file, width, {}, force);
  } else if (format == PictureFormat::pdf) {
    save_pages({&scene, 1}, file, Vec2(size) * points_per_pixel, force);
  } else {
    must(save_file(
        file, format == PictureFormat::png ? png_of(scene, size) : loaded<CairoModule>().svg_of(scene, size),
        picture_named(file), force));
  }
}

void save_pages(std::span<const Scene> pages, const std::filesystem::path& file, Vec2 page_size,
                Force force) {
  if (pages.empty()) throw Refusal(file.string() + ": there is no page to print");
  must(save_file(file, loaded<CairoModule>().pdf_of(pages, page_size), picture_named(file), force));
}

void save_animation(const Animation& animation, const std::filesystem::path& file, int width,
                    const Progress& progress, Force force) {
  const bool video = format_of(file) == PictureFormat::mp4;
  const std::size_t most = video ? most_video_frames : most_frames;
  if (animation.frames == 0 || animation.frames > most) {
    throw Refusal(formatted("{}: it would have {} frames, and a {} may have 1 to {}; take fewer seconds",
                            file.string(), animation.frames, video ? "video" : "GIF", most));
  }
  const glm::ivec2 size = size_of(animation.scene(0), width, file);
  if (static_cast<double>(animation.frames) * size.x * size.y > most_pixels * (video ? 20 : 1)) {
    throw Refusal(formatted("{}: {} frames of {} by {} pixels are too much; take fewer seconds or less width",
                            file.string(), animation.frames, size.x, size.y));
  }
  must(save_file(file, (video ? mp4_of : gif_of)(animation, size, progress), picture_named(file), force));
}

}  // namespace understudy
