#include "viewer/playbook/shelf.hpp"

#include <algorithm>

#include <imgui_internal.h>

#include "engine/play/grammar.hpp"
#include "playbook/editing/cards.hpp"
#include "playbook/editing/glossary.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {

Shelf Shelf::of(Library library, const Progress& progress, const Shelf* before, std::optional<int> team) {
  Shelf shelf{std::move(library)};
  const std::span<const Library::Entry> known =
      before != nullptr ? before->library.entries : std::span<const Library::Entry>();
  LoadedFiles files;
  for (const Library::Entry& entry : shelf.library.entries) {
    progress(static_cast<double>(shelf.thumbnails.size()) /
             static_cast<double>(shelf.library.entries.size()));
    if (const auto same = std::ranges::find(known, entry); same != known.end()) {
      shelf.thumbnails.push_back(before->thumbnail(*same));
      continue;
    }
    const Rehearsal rehearsal(entry.play, files);
    files = rehearsal.files();
    shelf.thumbnails.push_back(thumbnail_of(rehearsal, team));
  }
  return shelf;
}

bool pick_sport(std::string& sport) {
  std::vector<std::string> sports{""};
  for (const Game* game : games()) {
    if (game->info.grammar != nullptr && !game->info.grammar->roster.sport.empty())
      sports.push_back(game->info.grammar->roster.sport);
  }
  std::vector<std::string> names{"Every sport"};
  std::ranges::transform(sports | std::views::drop(1), std::back_inserter(names), worded);
  std::size_t chosen = std::ranges::find(sports, sport) - sports.begin();
  if (!pick("##sport", chosen, names)) return false;
  remember_sport(sport = sports[chosen]);
  return true;
}

bool thumbnail(const Scene& picture, std::string_view name, float width, bool selected) {
  const float tall = std::round(0.75F * width);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 high{low.x + width, low.y + tall + ImGui::GetFrameHeight()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  ImGui::BeginGroup();
  ImGui::PushID(&picture);
  const bool clicked = ImGui::InvisibleButton("card", {width, high.y - low.y});
  ImGui::PopID();
  const bool hovered = ImGui::IsItemHovered();
  list.AddRectFilled(low, high,
                     ImGui::GetColorU32(selected  ? ImGuiCol_Header
                                        : hovered ? ImGuiCol_ButtonHovered
                                                  : ImGuiCol_PopupBg),
                     rounding);
  ImGui::SetCursorScreenPos(low);
  Canvas(Canvas::Mouse::ignored).show(picture, {width, tall});
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImGui::RenderTextEllipsis(&list, {low.x + padding.x, low.y + tall + padding.y},
                            {high.x - padding.x, high.y}, high.x - padding.x, name.data(),
                            name.data() + name.size(), nullptr);
  if (selected) list.AddRect(low, high, packed(screen_palette.teams[1]), rounding, 0, em(0.11F));
  ImGui::EndGroup();
  return clicked;
}

}  // namespace understudy::viewer
