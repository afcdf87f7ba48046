#include <imgui_stdlib.h>

#include "common/text.hpp"
#include "datasets/files.hpp"
#include "playbook/editing/cards.hpp"
#include "viewer/pages.hpp"
#include "viewer/playbook/printer.hpp"
#include "viewer/playbook/sharer.hpp"
#include "viewer/playbook/shelf.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/canvas.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;
using Block = PracticePlan::Block;

constexpr double usual_minutes = 10;

/// It is saved with every change, so there is nothing to lose.
class PracticePage final : public Page {
 public:
  PracticePage(const fs::path& file, fs::path playbook)
      : playbook_(std::move(playbook)),
        file_(file),
        written_(time_written(file)),
        plan_(file.empty() ? PracticePlan{} : open_practice_plan(file)),
        stored_(plan_),
        settled_(plan_) {}

  std::string title() const override { return plan_.name.empty() ? "Practice plan" : plan_.name; }
  std::string status() const override {
    return sharer_.working() || loading_.running() ? "working"
                                                   : formatted("{:g} minutes", minutes_before(plan_));
  }

  void update(Desk& desk) override {
    sharer_.update(desk);
    loading_.take_into(drills_);
  }

  void draw(Desk& desk) override {
    if (arrival_.just_now()) {
      loading_.start([playbook = playbook_, before = drills_](const Progress& progress) {
        return Shelf::of(Library::with_shipped(playbook), progress, &before);
      });
    }
    draw_toolbar(desk);
    main_area("blocks", 25, [&] { draw_blocks(desk); });
    panel("drills", {}, [&] { draw_drills(); });
    if (!ImGui::IsAnyItemActive() && plan_ != settled_) undos_.push_back(std::exchange(settled_, plan_));
    // A new plan is not given a file while its name is being typed.
    if (plan_ != stored_ && !failed_ && (!file_.empty() || !ImGui::IsAnyItemActive())) store(desk);
    if (named_for_ && *named_for_ != plan_.name && !failed_ && !ImGui::IsAnyItemActive()) {
      const fs::path renamed = offered_file(playbook_, title(), practice_suffix);
      named_for_ = plan_.name;
      fs::rename(file_, renamed);
      desk.saved(file_ = renamed);
    }
  }

  bool can_save() const override { return true; }
  bool unsaved() const override { return plan_ != stored_; }
  void save(Desk& desk, bool under_new_name) override {
    if (!under_new_name && !failed_) return store(desk);
    desk.choose_save_file("Save the practice plan", std::string(practice_suffix),
                          offered_file(playbook_, title(), practice_suffix),
                          [this, &desk](const fs::path& file) {
                            written_ = time_written(file_ = file);
                            named_for_.reset();
                            store(desk);
                            desk.saved(file);
                          });
  }

 private:
  void store(Desk& desk) {
    // If something else has written the file since, both are kept.
    const bool new_file = file_.empty() || time_written(file_) != written_;
    if (new_file) {
      file_ = offered_file(playbook_, title(), practice_suffix);
      named_for_ = plan_.name;
    }
    failed_ = true;
    store_practice_plan(plan_, file_, {true});
    failed_ = false;
    written_ = time_written(file_);
    stored_ = plan_;
    if (new_file) desk.saved(file_);
  }

  void draw_toolbar(Desk& desk) {
    ImGui::SetNextItemWidth(em(16));
    ImGui::InputTextWithHint("##name", "A name, such as Tuesday", &plan_.name);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-em(narrow() ? 7 : 25));
    ImGui::InputTextWithHint("##notes", "The theme, or what to bring", &plan_.notes);
    ImGui::SameLine();
    caption(formatted("{:g} minutes", minutes_before(plan_)));
    end_of_toolbar(17);
    const float width = share_of_row(3);
    if (button_if(!undos_.empty(), "Undo", "Take back the last change", ImGuiMod_Ctrl | ImGuiKey_Z, width)) {
      settled_ = plan_ = std::move(undos_.back());
      undos_.pop_back();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(plan_.blocks.empty());
    const auto named = [&] { return PracticePlan{title(), plan_.notes, plan_.blocks}; };
    if (button("Print…", "The plan as a sheet, in a PDF file", ImGuiMod_Ctrl | ImGuiKey_P, width))
      sharer_.ask(desk, playbook_, named(), Handout::pdf);
    ImGui::SameLine();
    sharer_.draw_button(desk, playbook_, plan_.blocks.size() == 1, named, width);
    ImGui::EndDisabled();
  }

  const Scene& thumbnail_for(const Play& play) {
    const auto known = std::ranges::find(thumbnails_, play, &std::pair<Play, Scene>::first);
    return (known != thumbnails_.end() ? *known
                                       : thumbnails_.emplace_back(play, thumbnail_of(Rehearsal(play))))
        .second;
  }

  void draw_blocks(Desk& desk) {
    std::vector<Block>& blocks = plan_.blocks;
    if (blocks.empty())
      return empty_state(
          "No drills yet",
          "Click those that you want on the right. The plan is saved in your playbook as you go.");
    std::function<void()> rearrange;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
      panel(std::to_string(index).c_str(), {0, em(blocks[index].play ? 8.6F : 6)}, [&] {
        if (std::function<void()> asked = draw_block(desk, index)) rearrange = std::move(asked);
      });
    }
    if (rearrange) rearrange();
  }

  /// Returns what the user has asked to do with it, which must wait until all are drawn.
  std::function<void()> draw_block(Desk& desk, std::size_t index) {
    std::vector<Block>& blocks = plan_.blocks;
    Block& block = blocks[index];
    std::function<void()> asked;
    if (block.play) {
      Canvas(Canvas::Mouse::ignored).show(thumbnail_for(*block.play), {em(10), 0});
      ImGui::SameLine();
    }
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(-em(19));
    ImGui::InputText("##name", &block.name);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(5.6F));
    constexpr double step = 5;
    if (ImGui::InputScalar("min", ImGuiDataType_Double, &block.minutes, &step, nullptr, "%g"))
      block.minutes =
          std::clamp(std::isnan(block.minutes) ? 0 : block.minutes, 0.0, PracticePlan::most_minutes);
    ImGui::SameLine();
    if (button_if(index > 0, "Up", "Earlier"))
      asked = [&blocks, index] { std::swap(blocks[index], blocks[index - 1]); };
    ImGui::SameLine(0, em(0.25F));
    if (button_if(index + 1 < blocks.size(), "Down", "Later"))
      asked = [&blocks, index] { std::swap(blocks[index], blocks[index + 1]); };
    ImGui::SameLine(0, em(0.25F));
    if (button("Remove", "Take it out of the plan", 0, -FLT_MIN))
      asked = [&blocks, index] { blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(index)); };
    ImGui::InputTextMultiline("##notes", &block.notes, {-FLT_MIN, -ImGui::GetTextLineHeightWithSpacing()},
                              ImGuiInputTextFlags_WordWrap);
    muted(slot_of(plan_, index) + (block.play ? "   ·   " + needs_of(*block.play) : ""));
    if (block.play) {
      ImGui::SameLine();
      if (ImGui::TextLink("Watch it"))
        desk.open("Opening " + block.name, [play = *block.play, playbook = playbook_](const Progress&) {
          return play_page(play, {}, playbook);
        });
    }
    ImGui::EndGroup();
    return asked;
  }

  void add(Block block) {
    if (plan_.blocks.size() == PracticePlan::most_blocks)
      throw Refusal(formatted("a plan has at most {} blocks", PracticePlan::most_blocks));
    plan_.blocks.push_back(std::move(block));
  }

  void draw_drills() {
    if (button("Add a warm-up, a talk or a game", "A block with no diagram", 0, -FLT_MIN))
      add({"Warm-up", usual_minutes});
    ImGui::SetNextItemWidth(share_of_row(2));
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_F)) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint("##words", "Search (Ctrl+F)", &words_);
    ImGui::SameLine();
    pick_sport(sport_);
    if (loading_.running()) keep_animating();
    std::vector<const Library::Entry*> listed = drills_.library.search(words_);
    std::erase_if(
        listed, [&](const Library::Entry* entry) { return entry->is_formation() || !entry->is_of(sport_); });
    // His own come first, and then those that were made as drills.
    std::ranges::stable_sort(listed, {}, [](const Library::Entry* entry) {
      return std::pair(entry->file.empty(), entry->play.board == Board{});
    });
    ImGui::BeginChild("list");
    const float width = share_of_row(2);
    for (int place = 0; const Library::Entry* entry : listed) {
      if (place++ % 2 == 1) ImGui::SameLine();
      if (thumbnail(drills_.thumbnail(*entry), entry->play.name, width))
        add(block_of(entry->play, usual_minutes));
    }
    ImGui::EndChild();
  }

  fs::path playbook_;
  fs::path file_;
  std::optional<std::string> named_for_;  ///< If this page chose the file's name, that follows the plan's.
  fs::file_time_type written_;
  PracticePlan plan_;
  PracticePlan stored_;
  PracticePlan settled_;  ///< As it was before the edit in hand.
  std::vector<PracticePlan> undos_;
  bool failed_ = false;  ///< To store it. It is not tried again until the user saves.
  std::deque<std::pair<Play, Scene>> thumbnails_;
  Arrival arrival_;
  Job<Shelf> loading_;
  Shelf drills_;
  std::string words_;
  std::string sport_ = recalled_sport();
  Sharer sharer_;
};

}  // namespace

std::unique_ptr<Page> practice_page(const fs::path& file, const fs::path& playbook) {
  return std::make_unique<PracticePage>(file, playbook.empty() ? playbook_folder() : playbook);
}

}  // namespace understudy::viewer
