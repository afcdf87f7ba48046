#include "viewer/shell/file_browser.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "common/text.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

std::string size_text(std::uintmax_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size < 1e6 ? formatted("{:.0f} kB", std::ceil(size / 1e3)) : formatted("{:.1f} MB", size / 1e6);
}

}  // namespace

void FileBrowser::ask(Browse request) {
  std::error_code unreadable;
  const fs::path suggestion = request.suggestion;
  const bool is_folder = fs::is_directory(suggestion, unreadable);
  const fs::path start = is_folder ? suggestion : suggestion.parent_path();
  request_ = std::move(request);
  enter(!start.empty() ? start : !folder_.empty() ? folder_ : fs::current_path());
  name_ = is_folder ? "" : suggestion.filename().string();
  to_replace_.clear();
  to_delete_.clear();
}

bool FileBrowser::take(const fs::path& dropped) {
  if (!request_ || request_->purpose == Browse::For::saving || dropped_) return false;
  dropped_ = dropped;
  return true;
}

bool FileBrowser::wanted(const std::string& name) const {
  const auto ends_it = [lower = lower_case(name)](const std::string& ending) {
    return lower.ends_with(ending);
  };
  return request_->endings.empty() || std::ranges::any_of(request_->endings, ends_it);
}

void FileBrowser::enter(const fs::path& folder) {
  std::error_code failure;
  const fs::directory_iterator listing(folder, failure);
  focus_name_ = true;
  problem_ = failure ? formatted("{}: {}", folder.string(), failure.message()) : "";
  if (failure) return;
  folder_ = fs::weakly_canonical(folder);
  entries_.clear();
  for (const fs::directory_entry& entry : listing) {
    const std::string name = entry.path().filename().string();
    const bool is_file = !entry.is_directory(failure);
    if (name.starts_with('.') || (is_file && !wanted(name))) continue;
    const std::uintmax_t bytes = is_file ? entry.file_size(failure) : 0;
    if (!failure) entries_.push_back({is_file, name, bytes});
  }
  std::ranges::sort(entries_, {},
                    [](const Entry& entry) { return std::pair(entry.is_file, lower_case(entry.name)); });
}

void FileBrowser::draw_delete() {
  const fs::path path = folder_ / name_;
  const bool listed = std::ranges::count(entries_, name_, &Entry::name) > 0;
  if (!button_if(listed, path == to_delete_ ? "Yes, delete it###delete" : "Delete…###delete",
                 "Remove the selected file or folder for good") ||
      std::exchange(to_delete_, path) != path)
    return;
  fs::remove_all(std::exchange(to_delete_, {}));
  name_.clear();
  enter(folder_);
}

void FileBrowser::draw_places() {
  if (button("Up", "The folder that holds this one")) enter(folder_.parent_path());
  ImGui::SameLine();
  if (const char* home = std::getenv("HOME"); button("Home", "Your own folder") && home != nullptr)
    enter(home);
  ImGui::SameLine();
  if (courier_ != nullptr && request_->purpose != Browse::For::saving) {
    if (main_button("From this device…", "Or drop files here. They do not leave the device"))
      courier_->pick();
    ImGui::SameLine();
    draw_delete();
    ImGui::SameLine();
  }
  ImGui::AlignTextToFramePadding();
  muted(folder_.string());
}

bool FileBrowser::draw_entries() {
  if (entries_.empty()) {
    empty_state("Nothing to show here", "Go up a folder, or type a path below.");
    return false;
  }
  std::optional<Entry> opened;
  visible_rows(entries_.size(), [&](std::size_t row) {
    const Entry& entry = entries_[row];
    const std::string label = literal(entry.name) + (entry.is_file ? "" : "/");
    ImGui::PushStyleColor(ImGuiCol_Text,
                          packed(entry.is_file ? screen_palette.ink : screen_palette.teams[1]));
    if (selectable(label.c_str(), entry.name == name_, ImGuiSelectableFlags_AllowDoubleClick)) {
      if (entry.is_file || request_->purpose != Browse::For::saving) name_ = entry.name;
      if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) opened = entry;
    }
    ImGui::PopStyleColor();
    if (!entry.is_file) return;
    ImGui::SameLine();
    fact("", size_text(entry.bytes));
  });
  if (opened && !opened->is_file) {
    if (name_ == opened->name) name_.clear();
    enter(folder_ / opened->name);
  }
  return opened && opened->is_file;
}

std::optional<fs::path> FileBrowser::accept() {
  const Browse::For purpose = request_->purpose;
  fs::path path = folder_ / trimmed(name_);
  std::error_code unreadable;
  focus_name_ = true;
  if (fs::is_directory(path, unreadable)) {
    if (purpose == Browse::For::folder) return path;
    name_.clear();
    enter(path);
    return {};
  }
  if (purpose != Browse::For::saving) {
    if (fs::exists(path, unreadable)) return path;
    problem_ = "There is nothing called " + in_quotes(name_) + " here.";
    return {};
  }
  if (!wanted(path.filename().string())) path += request_->endings.front();
  if (!fs::exists(path, unreadable) || std::exchange(to_replace_, path) == path) return path;
  name_ = path.parent_path() == folder_ ? path.filename() : path;
  problem_ = in_quotes(path.filename().string()) + " is already there. Replace it, or type another name.";
  return {};
}

void FileBrowser::draw() {
  if (!request_) return;
  const std::string title = literal(request_->title) + "###browser";
  if (!ImGui::IsPopupOpen(title.c_str())) ImGui::OpenPopup(title.c_str());
  const ImVec2 screen = ImGui::GetMainViewport()->Size;
  ImGui::SetNextWindowSize({std::min(em(42), screen.x * 0.9F), std::min(em(28), screen.y * 0.9F)});
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal(title.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;

  draw_places();
  bool accepted = false;
  panel("entries", {0, -ImGui::GetFrameHeightWithSpacing() - ImGui::GetTextLineHeightWithSpacing()},
        [&] { accepted = draw_entries(); });
  text(problem_, warning_colour);
  ImGui::SetNextItemWidth(-em(11));
  // A touch screen's keyboard would cover the list.
  if (std::exchange(focus_name_, false) && ImGui::GetIO().MouseSource == ImGuiMouseSource_Mouse)
    ImGui::SetKeyboardFocusHere();
  accepted |=
      ImGui::InputTextWithHint("##name", "A name or a path", &name_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemEdited()) {
    to_replace_.clear();
    problem_.clear();
  }
  constexpr std::array verbs{"Open", "Save", "Choose"};
  ImGui::SameLine();
  accepted |= main_button(
      to_replace_ == folder_ / name_ ? "Replace" : verbs[static_cast<int>(request_->purpose)], "", 0, em(5));
  ImGui::SameLine();
  const bool cancelled = button("Cancel", "", 0, -FLT_MIN) || ImGui::IsKeyPressed(ImGuiKey_Escape);

  const std::optional<fs::path> answer = accepted ? accept() : std::exchange(dropped_, std::nullopt);
  if (answer || cancelled) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  if (cancelled) request_.reset();
  if (answer && request_) std::exchange(request_, std::nullopt)->chosen(*answer);
}

}  // namespace understudy::viewer
