#include "viewer/widgets/canvas.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr double most_zoom = 60;
constexpr float smallest_text = 5;
constexpr float largest_text = 160;

/// Turns shapes into ImGui's triangles.
struct Painter {
  const Canvas& canvas;
  ImDrawList& list;
  Box visible = canvas.visible();

  float pixels(double length) const { return static_cast<float>(length / canvas.pixel()); }
  float thickness(const Stroke& stroke) const { return std::max(1.0F, pixels(stroke.width)); }

  void trace(const std::vector<Vec2>& points) const {
    for (const Vec2 point : points) list.PathLineToMergeDuplicate(canvas.to_screen(point));
  }

  void dash(const std::vector<Vec2>& points, const Stroke& stroke, bool closed) const {
    const double stretch = std::max(3 * stroke.width, 4 * canvas.pixel());
    double phase = 0;
    for (std::size_t at = 0; at + (closed ? 0 : 1) < points.size(); ++at) {
      const Vec2 way = points[(at + 1) % points.size()] - points[at];
      const double length = glm::length(way);
      const double dashes = length > 0 ? std::ceil((length + phase) / (2 * stretch)) : 0;
      for (long count = 0; count < static_cast<long>(dashes); ++count) {
        const double start = 2 * stretch * static_cast<double>(count) - phase;
        const Vec2 from = points[at] + way * (std::max(start, 0.0) / length);
        if (start + stretch <= 0 || !visible.grown(stretch).holds(from)) continue;
        const Vec2 to = points[at] + way * (std::min(start + stretch, length) / length);
        list.AddLine(canvas.to_screen(from), canvas.to_screen(to), packed(stroke.colour), thickness(stroke));
      }
      phase = std::fmod(phase + length, 2 * stretch);
    }
  }

  void outline(const std::vector<Vec2>& points, const Stroke& stroke, bool closed) const {
    if (stroke.colour.alpha == 0) return;
    if (stroke.dashed) return dash(points, stroke, closed);
    trace(points);
    list.PathStroke(packed(stroke.colour), closed ? ImDrawFlags_Closed : 0, thickness(stroke));
  }

  void operator()(const Line& line) const { outline(line.points, line.stroke, false); }

  void operator()(const Polygon& polygon) const {
    const std::vector<Vec2>& corners = polygon.corners;
    if (corners.size() < 3) return;
    trace(corners);
    // ImGui smooths the edges of clockwise shapes only.
    const Vec2 first = corners[1] - corners[0];
    const Vec2 second = corners[2] - corners[1];
    if (first.x * second.y > first.y * second.x) std::reverse(list._Path.begin(), list._Path.end());
    // Smoothed edges would show as seams between the cells of a heat map.
    const ImDrawListFlags flags = list.Flags;
    if (corners.size() == 4 && first.x * first.y == 0) list.Flags &= ~ImDrawListFlags_AntiAliasedFill;
    list.PathFillConvex(packed(polygon.fill));
    list.Flags = flags;
    outline(corners, polygon.outline, true);
  }

  void operator()(const Disc& disc) const {
    if (!visible.grown(disc.radius + disc.outline.width).holds(disc.centre)) return;
    const ImVec2 centre = canvas.to_screen(disc.centre);
    list.AddCircleFilled(centre, pixels(disc.radius), packed(disc.fill));
    if (!disc.outline.dashed) {
      return list.AddCircle(centre, pixels(disc.radius), packed(disc.outline.colour), 0,
                            thickness(disc.outline));
    }
    dash(ellipse(disc.centre, Vec2(disc.radius), 48), disc.outline, true);
  }

  void operator()(const Caption& caption) const {
    // ImGui sizes a font by its line, which is taller than its em; each whole size is baked once.
    const float size = std::min(std::round(1.3F * pixels(caption.size)), largest_text);
    const double reach = caption.size * static_cast<double>(caption.text.size());
    if (size < smallest_text || !visible.grown(reach).holds(caption.at)) return;
    const float width = ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, caption.text.c_str()).x;
    const ImVec2 at = canvas.to_screen(caption.at);
    list.AddText(
        nullptr, size,
        {std::round(at.x - width * static_cast<float>(caption.align) / 2), std::round(at.y - size * 0.52F)},
        packed(caption.colour), caption.text.c_str());
  }
};

}  // namespace

void Canvas::show(const Scene& scene, ImVec2 size) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  size = {std::max(size.x > 0 ? size.x : room.x + size.x, 1.0F),
          std::max(size.y > 0 ? size.y : room.y + size.y, 1.0F)};
  shown_frame_ = ImGui::GetFrameCount();
  low_ = ImGui::GetCursorScreenPos();
  high_ = {low_.x + size.x, low_.y + size.y};
  if (mouse_ == Mouse::ignored) {
    ImGui::Dummy(size);
  } else {
    ImGui::PushID(this);
    ImGui::InvisibleButton("canvas", size,
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    ImGui::PopID();
    follow_mouse();
  }
  upright_ = scene.upright;
  const Box bounds = as_shown({.bounds = scene.bounds, .upright = upright_}).bounds;
  const Vec2 extent = glm::max(bounds.size(), 1e-9);
  scale_ = zoom_ * std::min(size.x / extent.x, size.y / extent.y);
  middle_ = bounds.centre();
  ImGui::GetWindowDrawList()->AddRectFilled(low_, high_, packed(scene.background),
                                            ImGui::GetStyle().ChildRounding);
  if (ImGui::IsItemVisible()) overlay(scene);
}

std::pair<ImVec2, ImVec2> Canvas::corners() const {
  return in_view() ? std::pair(low_, high_) : std::pair(ImVec2(), ImVec2());
}

void Canvas::follow_mouse() {
  const ImGuiIO& io = ImGui::GetIO();
  hovered_ = ImGui::IsItemHovered();
  held_ = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  clicked_ =
      ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
      io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < io.MouseDragThreshold * io.MouseDragThreshold;
  if (ImGui::IsItemActive() && (mouse_ == Mouse::pans || (mouse_ == Mouse::points && !held_)))
    pan_ -= Vec2(io.MouseDelta.x, -io.MouseDelta.y) / scale_;
  if (!hovered_) return;
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  if (pressed(ImGuiKey_Home)) reset_view();
  const double growth = std::clamp(zoom_ * std::pow(1.2, io.MouseWheel), 0.5, most_zoom) / zoom_;
  pan_ += (to_scene(io.MousePos) - middle_ - pan_) * (1 - 1 / growth);
  zoom_ *= growth;
}

void Canvas::overlay(const Scene& scene) const {
  upright_ ? paint(as_shown({.shapes = scene.shapes, .upright = true})) : paint(scene);
}

void Canvas::paint(const Scene& shown) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(low_, high_, true);
  const Painter painter{*this, list};
  for (const Shape& shape : shown.shapes) std::visit(painter, shape);
  list.PopClipRect();
}

void Canvas::banner(std::string_view words, Colour colour) const {
  const std::string line(words);
  const float wrap = high_.x - low_.x - em(3);
  const ImVec2 size = ImGui::CalcTextSize(line.c_str(), nullptr, false, wrap);
  const ImVec2 at{std::round((low_.x + high_.x - size.x) / 2), std::round(low_.y + em(0.7F))};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({at.x - em(0.8F), at.y - em(0.3F)}, {at.x + size.x + em(0.8F), at.y + size.y + em(0.3F)},
                     packed(panel_colour.faded(0.92)), em(0.8F));
  list.AddText(nullptr, 0, at, packed(colour), line.c_str(), nullptr, wrap);
}

void Canvas::reset_view() {
  zoom_ = 1;
  pan_ = {};
}

Vec2 Canvas::to_scene(ImVec2 screen) const {
  return middle_ + pan_ + Vec2(screen.x - (low_.x + high_.x) / 2, (low_.y + high_.y) / 2 - screen.y) / scale_;
}

ImVec2 Canvas::to_screen(Vec2 point) const {
  const glm::vec2 offset = (point - middle_ - pan_) * scale_;
  return {(low_.x + high_.x) / 2 + offset.x, (low_.y + high_.y) / 2 - offset.y};
}

Chart show_chart(ImVec2 size, const Axis& x, const Axis& y, const std::function<void(Chart&)>& fill) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const Vec2 page = glm::max(Vec2(size.x > 0 ? size.x : room.x, size.y > 0 ? size.y : room.y), double{em(4)});
  const Box plot{{em(y.step > 0 ? 3 : 1), em(x.title.empty() ? 1.3F : 2.3F)},
                 page - Vec2(em(1.3F), em(y.title.empty() ? 0.6F : 1.7F))};
  Chart chart(page, plot, x, y,
              {screen_palette.background.faded(0.6), muted_colour, muted_colour.faded(0.2), em(0.72F)});
  fill(chart);
  Canvas(Canvas::Mouse::ignored).show(chart.scene, ImVec2(page.x, page.y));
  return chart;
}

}  // namespace understudy::viewer
