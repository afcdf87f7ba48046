#include "viewer/graph/graph_view.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "core/background.hpp"
#include "render/graph/picture.hpp"
#include "viewer/graph/panels.hpp"
#include "viewer/widgets/values.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr float side_width = 20;
constexpr float live_height = 9.5F;
/// With more, a whole level's text is too small to read until it is enlarged.
constexpr std::size_t most_legible_nodes = 16;
constexpr std::size_t path_length = 4;
/// A neighbourhood that follows play stays this long, so that it can be read.
constexpr double dwell_seconds = 1.5;

void ring(const GraphLayout& layout, std::optional<std::size_t> node, double margin, Stroke stroke,
          Scene& scene) {
  if (node && layout.places[*node])
    scene.add(Polygon{card_outline(*layout.places[*node], margin), {}, stroke});
}

void light(const GraphLayout& layout, const std::deque<std::size_t>& path, Scene& scene) {
  for (std::size_t age = path.size(); age-- > 0;) {
    const Colour colour = screen_palette.highlight.faded(1 / (1 + 1.5 * static_cast<double>(age)));
    ring(layout, path[age], 1, {colour, age == 0 ? 4.0 : 2.5}, scene);
    if (age + 1 < path.size() && layout.places[path[age]] && layout.places[path[age + 1]])
      scene.add_arrow({layout.line_between(path[age + 1], path[age]), {colour, 3}});
  }
}

}  // namespace

std::optional<std::size_t> GraphView::Sheet::node_of(ValueView situation) const {
  return situation.empty() ? std::nullopt : atlas->node_of(situation, actuator, zoom);
}

void GraphView::draw(const Policy& policy, std::uint64_t revision, const std::optional<Live>& live) {
  if (policy.sample_count() == 0) {
    return empty_state(policy.blank() ? "Nothing taught yet" : "A shipped policy holds no teaching",
                       "As you teach, the situations that it has met grow into a graph here.");
  }
  keep_atlas_fresh(policy, revision);
  if (!wanted_.atlas) return progress_bar("Surveying the graph", surveying_.progress());

  const Narrator narrator = Narrator::of(policy);
  main_area("graph", side_width, [&] {
    draw_controls(narrator);
    if (wanted_.graph().levels.empty()) {
      return empty_state("This was never taught",
                         "The teacher had no chance to use it. Choose another actuator above.");
    }
    const ValueView situation = live ? ValueView(live->situation) : ValueView();
    if (live && std::exchange(path_player_, live->player) != live->player) path_.clear();
    choose_centre(situation);
    keep_drawing_fresh(narrator);
    shown_ ? draw_canvas(situation) : progress_bar("Laying it out", 0);
    draw_graph_key(live.has_value());
  });
  ImGui::BeginGroup();
  panel("side", {0, live ? -em(live_height) : 0}, [&] {
    if (shown_ && !wanted_.graph().levels.empty()) draw_side(policy, revision);
  });
  if (live) {
    caption("Live");
    live->draw();
  }
  ImGui::EndGroup();
}

void GraphView::keep_atlas_fresh(const Policy& policy, std::uint64_t revision) {
  if (std::optional<std::shared_ptr<const Atlas>> atlas = surveying_.take()) {
    wanted_.atlas = *std::move(atlas);
    wanted_.around.reset();
    if (zoom_chosen_ && wanted_.zoom < wanted_.graph().levels.size()) return;
    choose_zoom(usual_level(wanted_.graph()));
  }
  if (surveying_.running() || std::exchange(surveyed_, revision) == revision) return;
  surveying_.start(
      [policy](const Progress& progress) { return std::make_shared<const Atlas>(policy, progress); });
}

void GraphView::draw_controls(const Narrator& narrator) {
  std::vector<std::string> actuators;
  for (const Atlas::Graph& graph : wanted_.atlas->graphs())
    actuators.push_back(narrator.label(graph.actuator));
  if (pick("##actuator", wanted_.actuator, actuators, em(7))) {
    zoom_chosen_ = false;
    selection_.clear();
    choose_zoom(usual_level(wanted_.graph()));
  }
  tooltip("Each part of what he does has a graph of its own");
  if (wanted_.graph().levels.empty()) return;

  ImGui::SameLine(0, em());
  caption(formatted("Zoom level {}", wanted_.zoom));
  const int finest = static_cast<int>(wanted_.graph().levels.size()) - 1;
  int zoom = static_cast<int>(wanted_.zoom) + int{pressed(ImGuiKey_RightBracket)} -
             int{pressed(ImGuiKey_LeftBracket)};
  ImGui::SetNextItemWidth(em(7));
  ImGui::SliderInt((counted(wanted_.level().nodes.size(), "node") + "###zoom").c_str(), &zoom, 0, finest, "",
                   ImGuiSliderFlags_NoInput);
  tooltip("From a few broad situations to the policy's own graph ([ and ])");
  if (const auto chosen = static_cast<std::size_t>(std::clamp(zoom, 0, finest)); chosen != wanted_.zoom) {
    zoom_chosen_ = true;
    choose_zoom(chosen);
  }
  ImGui::SameLine(em(26.5F));
  const bool flipped = pressed(ImGuiKey_G);
  if (segment("Whole", !neighbourhood_,
              "Every node of this level. The wheel enlarges, dragging pans, and Home shows it all (G)"))
    neighbourhood_ = false;
  if (segment("Neighbourhood", neighbourhood_,
              "The selected node, or else the live one, with those that lead to and from it (G)"))
    neighbourhood_ = true;
  neighbourhood_ = neighbourhood_ != flipped;
  ImGui::SameLine(0, em());
  narrator.has_phrases() ? draw_numbers_switch(narrator) : ImGui::NewLine();
  wanted_.numbers = numbers_shown(narrator);
}

void GraphView::choose_zoom(std::size_t zoom) {
  wanted_.zoom = zoom;
  wanted_.around.reset();
  neighbourhood_ = !wanted_.graph().levels.empty() && wanted_.level().nodes.size() > most_legible_nodes;
}

void GraphView::choose_centre(ValueView live) {
  if (!neighbourhood_) return wanted_.around.reset();
  std::optional<std::size_t> centre = wanted_.node_of(selection_);
  if (!centre && (!wanted_.around || ImGui::GetTime() > centred_at_ + dwell_seconds))
    centre = wanted_.node_of(live);
  if (!centre && !wanted_.around) {
    const std::vector<Atlas::Node>& nodes = wanted_.level().nodes;
    centre = std::ranges::max_element(nodes, {}, &Atlas::Node::samples) - nodes.begin();
  }
  if (centre && std::exchange(wanted_.around, centre) != centre) centred_at_ = ImGui::GetTime();
}

void GraphView::keep_drawing_fresh(const Narrator& narrator) {
  if (std::optional<Drawing> drawn = drawing_.take()) {
    const Sheet& sheet = drawn->sheet;
    const bool same_level =
        shown_ && shown_->sheet.actuator == sheet.actuator && shown_->sheet.zoom == sheet.zoom;
    if (!same_level || shown_->sheet.atlas != sheet.atlas) path_.clear();
    if (!same_level || shown_->sheet.around != sheet.around) canvas_.reset_view();
    free_in_background(std::exchange(shown_, std::make_shared<Drawing>(*std::move(drawn))));
  }
  if (drawing_.running()) return keep_animating();
  if (std::exchange(asked_, wanted_) == wanted_) return;
  drawing_.start([sheet = wanted_, narrator](const Progress&) {
    GraphLayout layout = sheet.around ? lay_out_around(sheet.level(), *sheet.around) : lay_out(sheet.level());
    Scene scene =
        picture_of(sheet.level(), layout, {narrator, sheet.graph().actuator, sheet.numbers}, screen_palette);
    return Drawing{sheet, std::move(layout), std::move(scene)};
  });
}

void GraphView::draw_canvas(ValueView live) {
  const auto& [sheet, layout, scene] = *shown_;
  canvas_.show(scene, {0, -ImGui::GetTextLineHeightWithSpacing()});
  const std::optional<std::size_t> now = sheet.node_of(live);
  if (now && (path_.empty() || path_.front() != *now)) path_.push_front(*now);
  if (path_.size() > path_length) path_.pop_back();

  const std::optional<std::size_t> pointed_at =
      canvas_.hovered() ? layout.node_at(canvas_.pointer()) : std::nullopt;
  Scene marks;
  light(layout, path_, marks);
  ring(layout, pointed_at, 5, {muted_colour, 1.5}, marks);
  ring(layout, sheet.node_of(selection_), 5, {screen_palette.ink, 2.5}, marks);
  canvas_.overlay(marks);
  if (pointed_at) {
    const Atlas::Node& node = sheet.level().nodes[*pointed_at];
    tooltip(formatted("{}Quality {}, from {}", sheet.numbers ? text_of(node.conditions) + "\n" : "",
                      percent(node.quality), counted(node.samples, "sample")));
  }
  if (pressed(ImGuiKey_Escape) || (canvas_.clicked() && !pointed_at)) selection_.clear();
  if (canvas_.clicked() && pointed_at) select(*pointed_at);
}

void GraphView::draw_side(const Policy& policy, std::uint64_t revision) {
  if (!ImGui::BeginTabBar("side")) return;
  const Sheet& sheet = shown_->sheet;
  std::optional<std::size_t> chosen;
  tab_item("Health", [&] { chosen = health_.draw(policy, revision, sheet.actuator, sheet.level()); });
  const auto draw_selected = [&] {
    const std::optional<std::size_t> node = sheet.node_of(selection_);
    if (!node) {
      return empty_state("No node is selected",
                         "Click one to see its typical situation, and what the teacher did there.");
    }
    chosen = draw_node(Narrator::of(policy), sheet.graph().actuator, sheet.level(), *node);
  };
  tab_item("Node", draw_selected, std::exchange(to_node_tab_, false));
  if (sheet.numbers) tab_item("Tree", [&] { draw_tree(sheet.graph()); });
  ImGui::EndTabBar();
  if (chosen) select(*chosen);
}

void GraphView::select(std::size_t node) {
  selection_ = shown_->sheet.level().nodes[node].typical.sample.situation;
  to_node_tab_ = true;
}

}  // namespace understudy::viewer
