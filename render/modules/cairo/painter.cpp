#include <algorithm>
#include <array>
#include <memory>
#include <numbers>

#include <cairo/cairo-ft.h>
#include <cairo/cairo-pdf.h>
#include <cairo/cairo-svg.h>
#include <cairo/cairo.h>
#include <glm/common.hpp>

#include "common/refusal.hpp"
#include "render/lettering.hpp"
#include "render/paint.hpp"

namespace understudy {
namespace {

/// Of the font, in ems.
constexpr double capital_height = 0.698;
/// Cairo's coordinates wrap round not far beyond this.
constexpr double farthest = 1e6;

/// Cairo caches glyphs until the program ends, so the face is never freed.
cairo_font_face_t* font() {
  static cairo_font_face_t* const only = [] {
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    if (FT_Init_FreeType(&library) != 0 ||
        FT_New_Memory_Face(library, font_file().data(), static_cast<FT_Long>(font_file().size()), 0, &face) !=
            0) {
      throw Refusal("cannot draw: FreeType could not read the built-in font");
    }
    return cairo_ft_font_face_create_for_ft_face(face, 0);
  }();
  return only;
}

class Painter {
 public:
  Painter(const Scene& scene, cairo_surface_t* surface, Vec2 size, double hairline)
      : owner_(cairo_create(surface), cairo_destroy),
        cairo_(owner_.get()),
        scale_(std::min(size.x / scene.bounds.size().x, size.y / scene.bounds.size().y)),
        centre_(scene.bounds.centre()),
        size_(size),
        hairline_(hairline) {
    use(scene.background);
    cairo_paint(cairo_);
    const Vec2 corner = placed({scene.bounds.low.x, scene.bounds.high.y});
    const Vec2 extent = scene.bounds.size() * scale_;
    // A little outside, so that rounding the size leaves no faint edge.
    cairo_rectangle(cairo_, corner.x - hairline, corner.y - hairline, extent.x + 2 * hairline,
                    extent.y + 2 * hairline);
    cairo_clip(cairo_);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
    cairo_set_font_face(cairo_, font());
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo_, options);
    cairo_font_options_destroy(options);
  }

  void operator()(const Disc& disc) {
    const Vec2 centre = placed(disc.centre);
    cairo_arc(cairo_, centre.x, centre.y, std::min(disc.radius * scale_, farthest), 0, 2 * std::numbers::pi);
    cairo_close_path(cairo_);
    finish(disc.fill, disc.outline);
  }

  void operator()(const Line& line) {
    trace(line.points);
    finish({}, line.stroke);
  }

  void operator()(const Polygon& polygon) {
    trace(polygon.corners);
    cairo_close_path(cairo_);
    finish(polygon.fill, polygon.outline);
  }

  void operator()(const Caption& caption) {
    const double size = caption.size * scale_;
    if (!(size >= hairline_)) return;
    const std::string text = printable(caption.text);
    cairo_set_font_size(cairo_, size);
    cairo_text_extents_t extents;
    cairo_text_extents(cairo_, text.c_str(), &extents);
    const Vec2 at = placed(caption.at);
    const double before = caption.align == Caption::Align::left    ? 0
                          : caption.align == Caption::Align::right ? 1
                                                                   : 0.5;
    cairo_move_to(cairo_, at.x - before * extents.x_advance, at.y + capital_height * size / 2);
    use(caption.colour);
    cairo_show_text(cairo_, text.c_str());
    cairo_new_path(cairo_);
  }

  cairo_status_t status() const { return cairo_status(cairo_); }

 private:
  Vec2 placed(Vec2 point) const {
    return glm::clamp(size_ / 2.0 + (point - centre_) * Vec2(scale_, -scale_), -farthest, farthest);
  }

  void use(Colour colour) {
    cairo_set_source_rgba(cairo_, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0,
                          colour.alpha / 255.0);
  }

  void trace(const std::vector<Vec2>& points) {
    for (const Vec2 point : points) cairo_line_to(cairo_, placed(point).x, placed(point).y);
  }

  void finish(Colour fill, const Stroke& stroke) {
    if (fill.alpha > 0) {
      use(fill);
      cairo_fill_preserve(cairo_);
    }
    if (stroke.colour.alpha > 0) {
      const double width = std::max(stroke.width * scale_, hairline_);
      const std::array dashes{3 * width, 2.2 * width};
      use(stroke.colour);
      cairo_set_line_width(cairo_, width);
      cairo_set_dash(cairo_, dashes.data(), stroke.dashed ? 2 : 0, 0);
      cairo_stroke(cairo_);
    }
    cairo_new_path(cairo_);
  }

  std::unique_ptr<cairo_t, void (*)(cairo_t*)> owner_;
  cairo_t* cairo_;
  double scale_;
  Vec2 centre_;
  Vec2 size_;
  double hairline_;
};

struct SurfaceDeleter {
  void operator()(cairo_surface_t* surface) const { cairo_surface_destroy(surface); }
};
using Surface = std::unique_ptr<cairo_surface_t, SurfaceDeleter>;

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw Refusal(std::string("cannot draw: ") + cairo_status_to_string(status));
}

cairo_status_t append_to(void* bytes, const unsigned char* more, unsigned int count) {
  static_cast<std::string*>(bytes)->append(more, more + count);
  return CAIRO_STATUS_SUCCESS;
}

/// No line is thinner than `hairline`.
void paint(const Scene& scene, cairo_surface_t* surface, Vec2 size, double hairline) {
  Painter painter(scene, surface, size, hairline);
  for (const Shape& shape : scene.shapes) std::visit(painter, shape);
  check(painter.status());
}

Surface image_over(Pixels& pixels, glm::ivec2 size) {
  return Surface(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()),
                                                     CAIRO_FORMAT_RGB24, size.x, size.y, 4 * size.x));
}

Pixels rasterised(const Scene& scene, glm::ivec2 size) {
  Pixels pixels(static_cast<std::size_t>(size.x) * size.y);
  paint(scene, image_over(pixels, size).get(), size, 1);
  for (std::uint32_t& pixel : pixels) pixel &= 0xffffff;
  return pixels;
}

std::string encoded_as_png(Pixels pixels, glm::ivec2 size) {
  std::string bytes;
  check(cairo_surface_write_to_png_stream(image_over(pixels, size).get(), append_to, &bytes));
  return bytes;
}

std::string svg_of(const Scene& scene, glm::ivec2 size) {
  std::string bytes;
  const Surface surface(cairo_svg_surface_create_for_stream(append_to, &bytes, size.x, size.y));
  cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PX);
  paint(scene, surface.get(), size, 1);
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
  return bytes;
}

std::string pdf_of(std::span<const Scene> pages, Vec2 size) {
  constexpr double hairline = 0.3;
  std::string bytes;
  const Surface surface(cairo_pdf_surface_create_for_stream(append_to, &bytes, size.x, size.y));
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "Understudy");
  for (const Scene& page : pages) {
    paint(page, surface.get(), size, hairline);
    cairo_surface_show_page(surface.get());
  }
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
  return bytes;
}

}  // namespace

extern "C" const CairoModule* understudy_module() {
  static constexpr CairoModule offered{rasterised, encoded_as_png, svg_of, pdf_of};
  return &offered;
}

}  // namespace understudy
