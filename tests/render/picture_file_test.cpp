#include "render/picture_file.hpp"

#include <cairo/cairo.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gif_lib.h>
#include <glm/geometric.hpp>

#include "render/heat_map.hpp"
#include "render/lettering.hpp"
#include "render/paint.hpp"
#include "tests/support/files.hpp"

namespace understudy::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

constexpr std::uint32_t dark = 0x102030;
constexpr std::uint32_t orange = 0xe8762c;
constexpr glm::ivec2 size{200, 100};

Scene disc_at(Vec2 centre) {
  return {{{0, 0}, {20, 10}}, Colour::of(dark), {Disc{centre, 1, Colour::of(orange)}}};
}

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

std::uint32_t pixel(const Surface& image, int x, int y) {
  return reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image.get()))[y * size.x + x] &
         0xffffff;
}

TEST_CASE("a PNG has the scene's shape and colours, with y up") {
  const Scratch folder;
  save_picture(disc_at({5, 8}), folder / "a.PNG", size.x);
  const Surface image(cairo_image_surface_create_from_png((folder / "a.PNG").c_str()), cairo_surface_destroy);
  REQUIRE(cairo_image_surface_get_height(image.get()) == size.y);
  CHECK(pixel(image, 50, 20) == orange);
  CHECK(pixel(image, 50, 80) == dark);
}

TEST_CASE("a caption is centred, and about as wide as lettering expects") {
  Scene scene = disc_at({-9, -9});
  const Caption caption{"Ball_Distance 3.1", {10, 5}, 2, Colour::of(orange)};
  scene.add(caption);
  const std::vector<std::uint32_t> pixels = pixels_of(scene, size);
  Box inked{size / 2, size / 2};
  for (int at = 0; at < size.x * size.y; ++at) {
    if (pixels[at] != dark) inked = inked.with(glm::ivec2(at % size.x, at / size.x));
  }
  CHECK(glm::distance(inked.centre(), Vec2(size / 2)) < 3);
  CHECK(inked.size().x <= 10 * width_of(caption.text, caption.size));
  CHECK(inked.size().x > 9 * width_of(caption.text, caption.size));
}

TEST_CASE("any bytes may stand in a caption, and stay text") {
  const Scratch folder;
  Scene scene = disc_at({5, 5});
  scene.add(Caption{"<script>Zo\xeb\n\xff", {10, 5}, 2, Colour::of(orange)});
  save_picture(scene, folder / "a.svg");
  CHECK_THAT(contents(folder / "a.svg"), ContainsSubstring("</svg>") && !ContainsSubstring("<script"));
}

TEST_CASE("a PDF has a page for each scene") {
  const Scratch folder;
  const std::vector pages(3, disc_at({5, 5}));
  save_pages(std::span(pages).first(1), folder / "one.pdf", {612, 792});
  save_pages(pages, folder / "three.pdf", {612, 792});
  CHECK_THAT(contents(folder / "three.pdf"), StartsWith("%PDF"));
  CHECK(contents(folder / "three.pdf").size() > contents(folder / "one.pdf").size());
  CHECK_THROWS(save_pages({}, folder / "none.pdf", {612, 792}));
}

TEST_CASE("a GIF plays its frames in exact colours, and holds only what changes") {
  const Scratch folder;
  save_animation({4, 20, [](std::size_t frame) { return disc_at({2 + 4 * frame, 5}); }}, folder / "a.gif",
                 size.x);
  int error = 0;
  GifFileType* gif = DGifOpenFileName((folder / "a.gif").c_str(), &error);
  REQUIRE((gif != nullptr && DGifSlurp(gif) == GIF_OK));
  REQUIRE(gif->ImageCount == 4);
  std::vector<std::uint32_t> shown(std::size_t{1} * size.x * size.y);
  for (int frame = 0; frame < gif->ImageCount; ++frame) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, frame, &control);
    const GifImageDesc& part = gif->SavedImages[frame].ImageDesc;
    for (int at = 0; at < part.Width * part.Height; ++at) {
      const int index = gif->SavedImages[frame].RasterBits[at];
      const auto [red, green, blue] = gif->SColorMap->Colors[index];
      if (index != control.TransparentColor)
        shown[(part.Top + at / part.Width) * size.x + part.Left + at % part.Width] =
            red << 16 | green << 8 | blue;
    }
    for (int place = 0; place < 4; ++place)
      CHECK(shown[50 * size.x + 20 + 40 * place] == (place == frame ? orange : dark));
    CHECK(control.DelayTime == (frame < 3 ? 5 : 100));
    CHECK((frame == 0 || part.Width < 70));
  }
  DGifCloseFile(gif, &error);
}

TEST_CASE("a picture past the limits is refused, and the old file stays") {
  const Scratch folder;
  const auto file = folder.write("a.gif", "old");
  const auto still = [](std::size_t) { return disc_at({}); };
  CHECK_THROWS_WITH(save_animation({most_frames + 1, 25, still}, file), ContainsSubstring("fewer seconds"));
  CHECK_THROWS_WITH(save_animation({most_frames, 25, still}, file, 8000), ContainsSubstring("less width"));
  CHECK_THROWS_WITH(save_picture({.bounds = {{0, 0}, {1, 100}}}, file), ContainsSubstring("8192"));
  CHECK_THROWS_WITH(save_picture(disc_at({}), folder / "a.jpg"), ContainsSubstring(".png, .svg"));
  CHECK(contents(file) == "old");
}

TEST_CASE("a heat map is hottest where the points are, and bare far from them") {
  const std::vector<Vec2> points{{2.5, 7.5}, {2.5, 7.5}, {2.5, 7.5}, {2.5, 7.5}, {15.5, 2.5}, {-50, 0}};
  Scene scene = disc_at({-9, -9});
  const HeatGrid grid = density_of(points, scene.bounds, 20);
  CHECK(grid.values[7 * 20 + 2] == 1);
  CHECK(grid.values[2 * 20 + 15] == 0.5F);
  draw_heat_map(grid, [](double value) { return Colour::of(value == 1 ? orange : 0); }, scene);
  const std::vector<std::uint32_t> pixels = pixels_of(scene, size);
  CHECK(pixels[25 * size.x + 25] == orange);
  CHECK(pixels[55 * size.x + 105] == dark);
}

}  // namespace
}  // namespace understudy::test
