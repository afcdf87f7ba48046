#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "datasets/tracking_files.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/editor.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/scouting.hpp"
#include "viewer/pages.hpp"
#include "viewer/playbook/printer.hpp"
#include "viewer/playbook/sharer.hpp"
#include "viewer/playbook/shelf.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;
using Entry = Library::Entry;

constexpr std::size_t most_alike = 24;

class LibraryPage final : public Page {
 public:
  /// A folder's plays, which are read again whenever the page comes to the front.
  explicit LibraryPage(fs::path playbook) : playbook_(std::move(playbook)), sport_(recalled_sport()) {}
  /// Plays that were found, and are in no folder.
  LibraryPage(fs::path playbook, std::string title, Shelf found)
      : playbook_(std::move(playbook)), found_(std::move(title)) {
    show(std::move(found));
  }

  std::string title() const override { return found_.empty() ? "Playbook" : found_; }
  std::string status() const override {
    return loading_.running() || printer_.printing() || sharer_.working() ? "working"
                                                                          : counted(listed_.size(), "play");
  }

  void update(Desk& desk) override {
    printer_.update(desk);
    sharer_.update(desk);
    if (std::optional<Shelf> shelf = loading_.take()) show(*std::move(shelf));
  }

  void draw(Desk& desk) override {
    if (arrival_.just_now() && found_.empty()) load();
    draw_toolbar(desk);
    panel("filters", {em(11), 0}, [&] { draw_filters(desk); });
    ImGui::SameLine();
    main_area("cards", 19.5F, [&] { draw_cards(desk); });
    panel("details", {}, [&] { draw_details(desk); });
  }

 private:
  void load() {
    plans_ = files_below(playbook_);
    std::erase_if(plans_,
                  [](const fs::path& file) { return !file.filename().string().ends_with(practice_suffix); });
    loading_.start([folder = playbook_, before = shelf_](const Progress& progress) {
      return Shelf::of(Library::with_shipped(folder), progress, before.get());
    });
  }

  void show(Shelf shelf) {
    const auto before = std::exchange(shelf_, std::make_shared<Shelf>(std::move(shelf)));
    const Entry* was = std::exchange(selected_, nullptr);
    for (const Entry& entry : shelf_->library.entries) {
      if (was != nullptr && entry.file == was->file && (!entry.file.empty() || entry == *was))
        selected_ = &entry;
    }
    search();
  }

  void search() {
    all_tags_ = shelf_->library.tags(sport_);
    std::erase_if(tags_, [&](const std::string& tag) { return std::ranges::count(all_tags_, tag) == 0; });
    listed_ = shelf_->library.search(words_, tags_);
    std::erase_if(listed_, [&](const Entry* entry) { return !entry->is_of(sport_); });
    std::erase_if(listed_, [&](const Entry* entry) { return entry->file.empty() && !shipped_too_; });
    std::ranges::stable_partition(listed_, [](const Entry* entry) { return !entry->file.empty(); });
    if (std::ranges::count(listed_, selected_) == 0) selected_ = listed_.empty() ? nullptr : listed_.front();
  }

  void open(Desk& desk, const Entry& entry) const {
    desk.open("Opening " + entry.play.name, [entry, playbook = playbook_](const Progress&) {
      return play_page(entry.file.empty() ? entry.play : open_play(entry.file), entry.file, playbook);
    });
  }

  std::vector<Play> listed_plays() const {
    std::vector<Play> plays(listed_.size());
    std::ranges::transform(listed_, plays.begin(), &Entry::play);
    return plays;
  }

  void draw_toolbar(Desk& desk) {
    ImGui::SetNextItemWidth(em(15));
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_F)) ImGui::SetKeyboardFocusHere();
    if (ImGui::InputTextWithHint("##words", "Search (Ctrl+F)", &words_)) search();
    ImGui::SameLine(0, em());
    if (found_.empty()) draw_new_play_buttons(desk, playbook_);
    end_of_toolbar(22.5F);
    constexpr std::array<std::size_t, 6> layouts{1, 2, 4, 6, 9, 12};
    std::vector<std::string> names(layouts.size());
    std::ranges::transform(layouts, names.begin(),
                           [](std::size_t cards) { return formatted("{} a page", cards); });
    // After the cards come the other sheets, in their order.
    names.insert(names.end(), {"Assignments", "Wristband", "Scout cards"});
    pick("##layout", layout_, names, em(7.6F));
    ImGui::SameLine();
    if (button_if(!listed_.empty() && !printer_.printing(),
                  formatted("Print {}…###print", counted(listed_.size(), "play")).c_str(),
                  "Those that are listed, as a PDF file", ImGuiMod_Ctrl | ImGuiKey_P, -em(5.2F))) {
      const std::size_t cards = std::min(layout_, layouts.size() - 1);
      printer_.ask(desk, listed_plays(), layouts[cards], playbook_, static_cast<Sheet>(layout_ - cards));
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(listed_.empty());
    sharer_.draw_button(
        desk, playbook_, listed_.size() == 1, [&] { return untimed(listed_plays(), title()); }, -FLT_MIN);
    ImGui::EndDisabled();
  }

  void draw_filters(Desk& desk) {
    if (found_.empty()) {
      if (button((literal(playbook_.filename().string()) + "/###folder").c_str(),
                 formatted("Your plays are kept in {}. Click to choose another folder", playbook_.string()),
                 0, -FLT_MIN)) {
        desk.choose_folder("The folder of your playbook", playbook_.parent_path(),
                           [this](const fs::path& folder) {
                             remember_path("playbook", folder);
                             playbook_ = playbook_folder();
                             load();
                           });
      }
      if (ImGui::Checkbox("Standard plays", &shipped_too_)) search();
      tooltip("Those that come with Understudy. Saving one makes your own copy");
      if (pick_sport(sport_)) search();
      if (!plans_.empty()) ImGui::SeparatorText("Practice plans");
      for (const fs::path& plan : plans_) {
        if (list_item(&plan, plan.stem().stem().string()))
          desk.open("Opening the plan",
                    [plan, playbook = playbook_](const Progress&) { return practice_page(plan, playbook); });
      }
    }
    ImGui::SeparatorText("Tags");
    for (const std::string& tag : all_tags_) {
      if (!chip(tag, std::ranges::count(tags_, tag) > 0, "")) continue;
      if (std::erase(tags_, tag) == 0) tags_.push_back(tag);
      search();
    }
    ImGui::NewLine();
  }

  void draw_cards(Desk& desk) {
    const Library& library = shelf_->library;
    for (const std::string& problem : library.problems) text(problem, warning_colour);
    if (library.entries.empty() && loading_.running())
      return progress_bar("Drawing the plays", loading_.progress());
    if (listed_.empty()) {
      const bool filtered = !words_.empty() || !tags_.empty();
      return empty_state(filtered ? "No play matches" : "Your playbook is empty",
                         filtered
                             ? "Try fewer words or tags."
                             : "Start a new play above, or open a standard one and save it as your own.");
    }
    const int columns = std::max(1, static_cast<int>(ImGui::GetContentRegionAvail().x / em(12)));
    const float width = share_of_row(columns);
    std::optional<bool> own;
    for (int place = 0; const Entry* entry : listed_) {
      if (found_.empty() && own != !entry->file.empty()) {
        own = !entry->file.empty();
        ImGui::SeparatorText(*own ? "Your plays" : "Standard plays");
        place = 0;
      }
      if (place++ % columns != 0) ImGui::SameLine();
      if (thumbnail(shelf_->thumbnail(*entry), entry->play.name, width, entry == selected_))
        selected_ = entry;
      if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) open(desk, *entry);
    }
  }

  void draw_family(const Entry& entry) {
    std::vector<const Entry*> family = shelf_->library.variants_of(entry);
    for (const Entry& other : shelf_->library.entries) {
      if (other.play.name == entry.play.variant_of && &other != &entry) family.push_back(&other);
    }
    if (!family.empty()) ImGui::SeparatorText(entry.play.variant_of.empty() ? "Variants" : "A variant of");
    for (const Entry* other : family) {
      if (list_item(other, other->play.name)) selected_ = other;
    }
  }

  void draw_details(Desk& desk) {
    if (selected_ == nullptr) return;
    const Entry& entry = *selected_;
    heading(entry.play.name);
    Canvas(Canvas::Mouse::ignored)
        .show(shelf_->thumbnail(entry), {0, std::min(0.75F * ImGui::GetContentRegionAvail().x, em(13.5F))});
    const float width = share_of_row(2);
    if (main_button("Open", "Run it and edit it", ImGuiKey_Enter, width)) open(desk, entry);
    ImGui::SameLine();
    if (button("New variant", "A copy to change, which is listed among this play's variants", 0, width)) {
      desk.open("Making a variant", [play = shelf_->library.new_variant(entry.play), playbook = playbook_](
                                        const Progress&) { return play_page(play, {}, playbook); });
    }
    if (!entry.play.notes.empty()) text(entry.play.notes);
    if (!entry.play.tags.empty()) fact("Tags", listed(entry.play.tags));
    if (!entry.file.empty()) fact("File", entry.file.lexically_proximate(playbook_).string());
    draw_family(entry);
    if (!entry.is_formation()) draw_likeness_buttons(desk, entry.play, playbook_);
  }

  fs::path playbook_;
  std::string found_;
  Arrival arrival_;
  Job<Shelf> loading_;
  std::shared_ptr<const Shelf> shelf_ = std::make_shared<Shelf>();
  std::vector<std::string> all_tags_;

  std::string words_;
  std::vector<std::string> tags_;
  bool shipped_too_ = true;
  std::vector<const Entry*> listed_;
  const Entry* selected_ = nullptr;

  std::size_t layout_ = 3;
  Printer printer_;
  Sharer sharer_;
  std::string sport_;  ///< Empty for all.
  std::vector<fs::path> plans_;
};

void find_plays_like(Desk& desk, const Play& play, int team, const fs::path& tracking,
                     const fs::path& playbook) {
  desk.open("Comparing tracked plays", [=](const Progress& progress) {
    Library alike = library_like(play, team, read_tracking({tracking}, {}, progress).plays, most_alike);
    if (alike.entries.empty())
      throw Refusal(tracking.string() + ": it has no play to compare; choose other tracking");
    remember_path("tracking", tracking);
    return std::make_unique<LibraryPage>(playbook, "Like " + (play.name.empty() ? "your play" : play.name),
                                         Shelf::of(std::move(alike), progress, {}, team));
  });
}

}  // namespace

std::unique_ptr<Page> library_page(const fs::path& playbook) {
  return std::make_unique<LibraryPage>(playbook.empty() ? playbook_folder()
                                                        : fs::weakly_canonical(fs::absolute(playbook)));
}

void draw_likeness_buttons(Desk& desk, const Play& play, const fs::path& playbook) {
  if (game_of(play).info.scouting == nullptr) return;
  ImGui::SeparatorText("Find tracked plays like it");
  const float width = share_of_row(2);
  for (const int team : {0, 1}) {
    if (team == 1) ImGui::SameLine();
    if (button_if(
            std::ranges::count(play.players, team, &Assignment::team) > 0,
            ("By " + lower_case(roster_of(play).teams[team]) + "…").c_str(),
            "The real plays, in a folder of NFL tracking, in which this side lines up and runs most alike", 0,
            width)) {
      desk.choose_folder("A folder of tracking", tracking_folder(),
                         [&desk, play, team, playbook](const fs::path& tracking) {
                           find_plays_like(desk, play, team, tracking, playbook);
                         });
    }
  }
}

void draw_new_play_buttons(Desk& desk, const fs::path& playbook) {
  for (ImGuiKeyChord shortcut = ImGuiMod_Ctrl | ImGuiKey_N; const Game* game : games()) {
    if (game->info.grammar == nullptr || game->info.grammar->roster.sport.empty()) continue;
    if (button(formatted("New {} play", game->info.grammar->roster.sport).c_str(), "Start from nothing",
               std::exchange(shortcut, shortcut | ImGuiMod_Shift))) {
      desk.open("Starting", [name = std::string(game->name()), playbook](const Progress&) {
        return play_page(new_play(name), {}, playbook);
      });
    }
    ImGui::SameLine();
  }
  if (button("New practice plan", "Put drills together, each for so many minutes",
             ImGuiMod_Ctrl | ImGuiKey_T))
    desk.open("Starting", [playbook](const Progress&) { return practice_page({}, playbook); });
  ImGui::SameLine();
}

}  // namespace understudy::viewer
