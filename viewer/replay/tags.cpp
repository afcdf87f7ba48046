#include "viewer/replay/tags.hpp"

#include "viewer/widgets/theme.hpp"

namespace understudy::viewer {
namespace {

void tag(const std::string& words, ImVec2 foot, Colour colour) {
  ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * 0.8F);
  const ImVec2 size = ImGui::CalcTextSize(words.c_str());
  const ImVec2 low(std::round(foot.x - size.x / 2), std::round(foot.y - size.y));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({low.x - em(0.2F), low.y}, {low.x + size.x + em(0.2F), low.y + size.y},
                     packed(colour.faded(0.85)), em(0.3F));
  list.AddText(low, packed(screen_palette.background), words.c_str());
  ImGui::PopFont();
}

}  // namespace

std::optional<PlayerId> tag_players(const Shot& shot, const Tracking& match,
                                    const std::set<PlayerId>& chosen_players, bool numbers) {
  const Vec2 corner(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y);
  const Vec2 size(ImGui::GetItemRectSize().x, ImGui::GetItemRectSize().y);
  const glm::dmat4 projection = shot.projection(size.x / size.y);
  const Vec2 mouse(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
  std::optional<PlayerId> pointed;
  for (const Shot::Body& body : shot.bodies) {
    const auto on_screen = [&](double height) {
      const glm::dvec4 clip = projection * glm::dvec4(Vec2(body.pose.root), height, 1);
      return Vec3(corner + size * (0.5 + Vec2(clip) * Vec2(0.5, -0.5) / clip.w), clip.w);
    };
    const Vec3 top = on_screen(1.95);
    if (top.z < 0.5 || (body.player == shot.unseen && !body.ghost)) continue;
    const Vec2 middle = on_screen(1);
    const bool under =
        !pointed && ImGui::IsItemHovered() &&
        glm::distance(mouse, middle) < std::max<double>(em(0.8F), glm::distance(middle, Vec2(top)));
    if (under) pointed = body.player;
    const bool chosen = chosen_players.contains(body.player) && !body.ghost;
    const TrackedPlayer& player = match.players[body.player];
    const std::string words = under ? player.name : player.number.empty() ? " " : player.number;
    if (!numbers && !under && !chosen) continue;
    tag(words, {static_cast<float>(top.x), static_cast<float>(std::min(top.y, middle.y - em(0.4F)))},
        body.ghost ? ghost_colour
        : chosen   ? screen_palette.highlight
                   : screen_palette.teams[player.team]);
  }
  return pointed;
}

}  // namespace understudy::viewer
