#include "viewer/graph/panels.hpp"

#include "common/text.hpp"
#include "render/picture.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/values.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

constexpr std::size_t most_listed = 5;

void draw_cell(const Atlas::Graph& graph, std::size_t index, int depth) {
  const Atlas::Cell& cell = graph.cells[index];
  const bool leaf = cell.children.empty();
  const ImVec2 top = ImGui::GetCursorPos();
  ImGui::PushID(static_cast<int>(index));
  const bool open = ImGui::TreeNodeEx("", (leaf ? ImGuiTreeNodeFlags_Bullet : 0) |
                                              (depth == 0 ? ImGuiTreeNodeFlags_DefaultOpen : 0) |
                                              ImGuiTreeNodeFlags_SpanAvailWidth);
  ImGui::SetCursorPos({top.x + ImGui::GetTreeNodeToLabelSpacing(), top.y});
  ImGui::BeginGroup();
  text(text_of(cell.conditions));
  muted(formatted("Level {}, {}", depth, counted(cell.samples, "sample")));
  if (open && (leaf || depth > 0) && !cell.metric.empty()) {
    muted("Close means within:");
    for (const auto& [feature, close] : cell.metric) {
      fact(feature, formatted("± {:.2g}", close));
      tooltip("This cell finds like situations by these sensors, and the first matters most");
    }
  }
  ImGui::EndGroup();
  if (open) {
    for (const std::size_t child : cell.children) draw_cell(graph, child, depth + 1);
    ImGui::TreePop();
  }
  ImGui::PopID();
}

void list_conditions(const Atlas::Node& node) {
  ImGui::SeparatorText("When");
  for (const Atlas::Condition& condition : node.conditions) fact(condition.subject, condition.test);
  if (node.conditions.empty()) muted(text_of(node.conditions));
  ImGui::SeparatorText("The teacher's actions");
  for (const auto& [action, share] :
       std::span(node.actions).first(std::min(node.actions.size(), most_listed)))
    meter(action, share);
}

void swatch(Colour colour) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddCircleFilled({low.x + em(0.3F), low.y + em(0.55F)}, em(0.3F),
                                              packed(colour));
  ImGui::Dummy({em(0.6F), em()});
  ImGui::SameLine(0, em(0.2F));
}

}  // namespace

std::optional<std::size_t> draw_node(const Narrator& narrator, const std::string& actuator,
                                     const Atlas::Level& level, std::size_t node) {
  const Atlas::Node& shown = level.nodes[node];
  heading(formatted("Node {}", node + 1));
  const Scene typical = picture_of(narrator.schema(), shown.typical.sample, narrator.labels());
  const bool numbers = numbers_shown(narrator);
  if (!typical.shapes.empty()) {
    Canvas(Canvas::Mouse::ignored).show(typical, {0, em(9.5F)});
    tooltip(formatted("A typical moment: {}, episode {} at {}{}", shown.typical.recording,
                      shown.typical.episode, clock_text(shown.typical.sample.time),
                      shown.typical.mirrored ? ", mirrored" : ""));
  }
  if (narrator.has_phrases()) text(narrator.sentence(shown.typical.sample, actuator));
  meter(counted(shown.samples, "sample"), shown.quality, quality_colour(shown.quality), "quality ");
  if (shown.dead_end) text("The teaching never went on from here.", warning_colour);
  if (shown.contradictory()) {
    text(formatted("In practically the same situation the teacher acted otherwise {} of the time.",
                   percent(shown.contradiction)),
         warning_colour);
  }
  if (numbers) list_conditions(shown);
  std::optional<std::size_t> next;
  for (std::size_t listed = 0; const Atlas::Edge& edge : level.edges) {
    if (edge.from != node || edge.to == node || listed == most_listed) continue;
    if (listed++ == 0) ImGui::SeparatorText("Leads to");
    const std::string where =
        numbers ? edge.action : narrator.setting(level.nodes[edge.to].typical.sample.situation);
    if (list_item(&edge, formatted("{}:  {} ×{}", edge.to + 1, where, edge.count))) next = edge.to;
  }
  ImGui::SetNextItemOpen(typical.shapes.empty(), ImGuiCond_Once);
  if (numbers && ImGui::CollapsingHeader("The typical moment's values"))
    list_values(narrator, shown.typical.sample);
  return next;
}

void draw_tree(const Atlas::Graph& graph) {
  muted("A decision uses the finest cell that has close evidence, and backs out when it has none.");
  ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, em(0.8F));
  draw_cell(graph, 0, 0);
  ImGui::PopStyleVar();
}

void draw_graph_key(bool live) {
  const auto words = [](const char* said) {
    ImGui::TextDisabled("%s", said);
    ImGui::SameLine();
  };
  words("Quality: low");
  for (const double quality : {0.0, 0.25, 0.5, 0.75, 1.0}) swatch(quality_colour(quality));
  words(" high      A larger disc has more evidence     ");
  if (live) {
    swatch(screen_palette.highlight);
    words("Where play is now");
  }
  ImGui::NewLine();
}

}  // namespace understudy::viewer
