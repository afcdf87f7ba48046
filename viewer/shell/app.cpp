#include "viewer/shell/app.hpp"

#include <algorithm>

#include <imgui_internal.h>

#include "common/text.hpp"
#include "viewer/pages.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

struct Command {
  const char* menu;
  const char* name;
  const char* keys;
  ImGuiKeyChord shortcut;
  bool enabled;
  std::function<void()> run;
};

/// Returns the command that was picked or typed, if any.
const Command* draw_commands(std::span<const Command> commands) {
  const Command* chosen = nullptr;
  for (const char* menu : {"File", "View"}) {
    const bool open = ImGui::BeginMenu(menu);
    for (const Command& command : commands) {
      if (std::string_view(command.menu) != menu) continue;
      if (open && menu_item(command.name, command.keys, command.enabled)) chosen = &command;
      if (command.enabled && command.shortcut != ImGuiKey_None && ImGui::GetTopMostPopupModal() == nullptr &&
          ImGui::IsKeyChordPressed(command.shortcut)) {
        chosen = &command;
      }
    }
    if (open) ImGui::EndMenu();
  }
  return chosen;
}

}  // namespace

App::App(Window& window) : window_(window) {
  front_ = pages_.emplace_back(start_page()).get();
}

void App::start_again() {
  front_ = coming_forward_ = (pages_.front() = start_page()).get();
}

void App::open(const fs::path& file) {
  open("Opening " + file.filename().string(),
       [file](const Progress& progress) { return open_file(file, progress); });
  openings_.back().file = file;
}

void App::open(std::string doing, std::function<std::unique_ptr<Page>(const Progress&)> make) {
  Opening& opening = openings_.emplace_back();
  opening.doing = std::move(doing);
  opening.job.start(std::move(make));
}

void App::saved(const fs::path& file) {
  guarded([&] { add_recent_file(file); });
  notify("Saved " + file.filename().string() + ".");
}

void App::hand_out(const fs::path& file) {
  Courier* const courier = window_.courier();
  if (courier != nullptr) courier->download(file);
  notify(courier != nullptr ? "Downloaded " + file.filename().string() + "."
                            : "Saved " + file.string() + ".");
}

void App::guarded(const std::function<void()>& work) {
  ImGuiErrorRecoveryState state;
  ImGui::ErrorRecoveryStoreState(&state);
  try {
    work();
  } catch (const std::exception& failure) {
    ImGui::ErrorRecoveryTryToRecoverState(&state);
    report(failure.what());
  }
}

void App::take_opened_pages() {
  // In order, so that the last file named ends up in front.
  while (!openings_.empty() && !browser_.asking()) {
    Opening& first = openings_.front();
    guarded([&] {
      std::optional<std::unique_ptr<Page>> page = first.job.take();
      if (!page) return;
      front_ = coming_forward_ = pages_.emplace_back(*std::move(page)).get();
      if (!first.file.empty()) add_recent_file(first.file);
    });
    if (first.job.running()) return;
    openings_.pop_front();
  }
}

bool App::frame() {
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(screen.Pos);
  ImGui::SetNextWindowSize(screen.Size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("Understudy", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  for (const fs::path& file : window_.take_dropped_files()) {
    if (!browser_.take(file)) open(file);
  }
  take_opened_pages();
  for (const auto& page : pages_) guarded([&] { page->update(*this); });
  guarded([&] { draw_menu(); });
  draw_pages();
  guarded([&] { close_next(); });
  guarded([&] { browser_.draw(); });
  ImGui::End();
  messages_.draw();

  const std::string status = this->status();
  window_.set_title(formatted("{}{}{} - Understudy", front_->title(), front_->unsaved() ? "*" : "",
                              status.empty() ? "" : " (" + status + ")"));
  return !quitting_ || !closing_.empty();
}

std::string App::status() const {
  if (browser_.asking()) return "choosing a file";
  if (!closing_.empty()) return "closing";
  return messages_.first_problem().empty() ? front_->status() : "a problem";
}

void App::draw_menu() {
  const auto quit = [&] {
    closing_.clear();
    for (const auto& page : std::span(pages_).subspan(1)) closing_.push_back(page.get());
    quitting_ = true;
  };
  const auto open_folder = [&] {
    choose_folder("Open a folder of tracking or plays", {}, [this](const fs::path& folder) { open(folder); });
  };
  const auto magnify = [&](float factor) {
    window_.magnification = std::clamp(window_.magnification * factor, 0.6F, 3.0F);
  };
  const auto next_page = [&] {
    const auto at = std::ranges::find(pages_, front_, &std::unique_ptr<Page>::get) + 1;
    coming_forward_ = (at == pages_.end() ? pages_.front() : *at).get();
  };
  constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
  const bool savable = front_->can_save() && !front_->saving();
  std::vector<Command> commands{
      {"File", "Open…", "Ctrl+O", ctrl | ImGuiKey_O, true, [&] { browse_for_any_file(*this); }},
      {"File", "Open a folder…", "Ctrl+Shift+O", ctrl | ImGuiMod_Shift | ImGuiKey_O, true, open_folder},
      {"File", "Save", "Ctrl+S", ctrl | ImGuiKey_S, savable, [&] { front_->save(*this, false); }},
      {"File", "Save as…", "Ctrl+Shift+S", ctrl | ImGuiMod_Shift | ImGuiKey_S, savable,
       [&] { front_->save(*this, true); }},
      {"File", "Close", "Ctrl+W", ctrl | ImGuiKey_W, front_ != pages_[0].get(), [&] { closing_ = {front_}; }},
      {"View", "Next tab", "Ctrl+Page Down", ctrl | ImGuiKey_PageDown, true, next_page},
      {"View", "Larger", "Ctrl+=", ctrl | ImGuiKey_Equal, true, [&] { magnify(1.125F); }},
      {"View", "Smaller", "Ctrl+-", ctrl | ImGuiKey_Minus, true, [&] { magnify(1 / 1.125F); }},
  };
  if (Courier* const courier = window_.courier()) {
    const auto download = [this] {
      choose_file("Download", {}, [this](const fs::path& file) { hand_out(file); });
    };
    commands.insert(commands.end(),
                    {{"File", "Download…", "", ImGuiKey_None, true, download},
                     {"File", "Back up everything", "", ImGuiKey_None, true, [=] { courier->back_up(); }},
                     {"File", "Restore a backup…", "", ImGuiKey_None, true, [=] { courier->pick(); }}});
  } else {
    commands.push_back({"File", "Quit", "Ctrl+Q", ctrl | ImGuiKey_Q, true, quit});
  }
  if (window_.take_close_request() && !browser_.asking()) quit();
  if (!ImGui::BeginMenuBar()) return;
  const Command* chosen = draw_commands(commands);
  if (!openings_.empty()) {
    ImGui::SetCursorPosX(ImGui::GetWindowWidth() - em(25));
    progress_bar(openings_.front().doing, openings_.front().job.progress(), em(20));
    if (ImGui::MenuItem("Cancel")) openings_.pop_front();
  }
  ImGui::EndMenuBar();
  if (chosen != nullptr) chosen->run();
}

void App::draw_pages() {
  if (!ImGui::BeginTabBar("pages",
                          ImGuiTabBarFlags_DrawSelectedOverline | ImGuiTabBarFlags_FittingPolicyScroll))
    return;
  Page* const forward = std::exchange(coming_forward_, nullptr);
  if (forward != nullptr) front_ = forward;
  for (const auto& page : pages_) {
    bool stays = true;
    const std::string label = formatted("{}###{}", literal(page->title()), static_cast<void*>(page.get()));
    const ImGuiTabItemFlags flags = ImGuiTabItemFlags_NoAssumedClosure |
                                    (page == pages_[0] ? ImGuiTabItemFlags_Leading : 0) |
                                    (page->unsaved() ? ImGuiTabItemFlags_UnsavedDocument : 0) |
                                    (page.get() == forward ? ImGuiTabItemFlags_SetSelected : 0);
    if (ImGui::BeginTabItem(label.c_str(), page == pages_[0] ? nullptr : &stays, flags)) {
      if (forward == nullptr) front_ = page.get();
      ImGui::EndTabItem();
    }
    if (!stays) closing_ = {page.get()};
  }
  ImGui::EndTabBar();
  ImGui::PushID(front_);
  guarded([&] { front_->draw(*this); });
  ImGui::PopID();
}

void App::close_next() {
  while (!closing_.empty() && !browser_.asking() && !closing_.back()->saving()) {
    Page* page = closing_.back();
    const bool answered = std::exchange(answered_, false);
    if (page->unsaved() && !answered) return ask_about_unsaved(*page);
    // The user cancelled, or saving failed.
    if (page->unsaved()) {
      closing_.clear();
      quitting_ = false;
      return;
    }
    close(*page);
  }
}

void App::close(const Page& page) {
  std::erase(closing_, &page);
  const auto place = std::ranges::find(pages_, &page, &std::unique_ptr<Page>::get);
  if (&page == front_) front_ = (place - 1)->get();
  coming_forward_ = front_;
  pages_.erase(place);
}

void App::ask_about_unsaved(Page& page) {
  if (!ImGui::IsPopupOpen("Unsaved work")) ImGui::OpenPopup("Unsaved work");
  if (front_ != &page) coming_forward_ = &page;
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({em(22), 0});
  if (!ImGui::BeginPopupModal("Unsaved work", nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;
  text("Save the changes to " + page.title() + " before closing?");
  ImGui::Spacing();
  const bool save =
      main_button("Save", "Save, then close (Enter)", 0, em(6.5F)) || ImGui::IsKeyPressed(ImGuiKey_Enter);
  ImGui::SameLine();
  const bool discard = button("Don't save", "Close, and lose the changes for good", 0, em(6.5F));
  ImGui::SameLine();
  const bool cancel =
      button("Cancel", "Keep it open (Escape)", 0, -FLT_MIN) || ImGui::IsKeyPressed(ImGuiKey_Escape);
  if (save || discard || cancel) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();

  answered_ = save || cancel;
  if (save) page.save(*this, false);
  if (discard) {
    page.discard();
    close(page);
  }
}

}  // namespace understudy::viewer
