
#include "common/text.hpp"
#include "viewer/graph/graph_view.hpp"
#include "viewer/pages.hpp"
#include "viewer/policy/play_view.hpp"
#include "viewer/policy/quality_view.hpp"
#include "viewer/policy/trainer.hpp"
#include "viewer/policy/tune_view.hpp"
#include "viewer/user_files.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

enum class Tab : std::uint8_t { teach, graph, quality, tune };
constexpr std::array tabs{Tab::teach, Tab::graph, Tab::quality, Tab::tune};
constexpr std::array tab_names{"Teach", "Graph", "Quality", "Tune"};

class PolicyPage final : public Page {
 public:
  PolicyPage(const Policy& policy, const fs::path& file, std::string name)
      : file_(file), written_(time_written(file)), trainer_(policy, std::move(name)) {
    if (const Game* game = game_with(policy.schema(), policy.labels())) play_.emplace(*game, notebook_);
    tab_ = play_ ? Tab::teach : Tab::graph;
  }

  void mark_unsaved() { notebook_.mark_unsaved(); }

  std::string title() const override { return file_.empty() ? trainer_.name : file_.filename().string(); }
  std::string status() const override {
    return saving() ? "saving" : tune_.running() ? "tuning" : play_ ? play_->status() : "";
  }

  bool show_tab(std::string_view name) override {
    for (const Tab tab : tabs) {
      if (lower_case(name_of(tab)) == name && (play_ || tab != Tab::teach)) tab_ = tab;
    }
    return lower_case(name_of(tab_)) == name;
  }

  void update(Desk& desk) override {
    // Behind another page the game stands still, and must not leap on when it comes back.
    if (play_ && play_->teaching() && ImGui::GetFrameCount() > drawn_frame_ + 1) play_->pause();
    if (const std::optional<Policy> tuned = tune_.update()) {
      desk.open("Opening the tuned policy",
                [policy = *tuned, name = trainer_.name + " tuned"](const Progress&) {
                  std::unique_ptr<Page> page = unsaved_policy_page(policy, name);
                  page->show_tab("tune");
                  return page;
                });
    }
    const auto refit = play_ && play_->teaching() ? Trainer::Refit::when_overdue : Trainer::Refit::when_stale;
    if (const std::optional<fs::path> file = trainer_.update(refit)) finish_saving(desk, *file);
  }

  void draw(Desk& desk) override {
    drawn_frame_ = ImGui::GetFrameCount();
    ImGui::BeginDisabled(saving());
    draw_toolbar(desk);
    if (tab_ == Tab::teach) {
      play_->draw(desk);
    } else if (tab_ == Tab::graph) {
      graph_.draw(notebook_.fitted(), notebook_.revision(), live());
    } else if (tab_ == Tab::tune) {
      tune_.draw(notebook_, play_ ? &*play_ : nullptr);
    } else if (!play_) {
      quality_.draw(desk, notebook_.fitted());
    } else if (std::optional<Drill> drill = quality_.draw(notebook_, play_->practice())) {
      play_->start_drill(*std::move(drill));
      tab_ = Tab::teach;
    }
    ImGui::EndDisabled();
  }

  bool can_save() const override { return true; }
  bool unsaved() const override { return notebook_.unsaved(); }
  bool saving() const override { return trainer_.saving(); }
  void discard() override { notebook_.remove_backup(); }

  void save(Desk& desk, bool under_new_name) override {
    if (play_) play_->pause();
    // If something else has written the file since, replacing it needs a yes.
    if (!under_new_name && !file_.empty() && time_written(file_) == written_) return trainer_.save(file_);
    desk.choose_save_file("Save the policy, with all its teaching", ".policy",
                          file_.empty() ? fs::path(trainer_.name + ".policy") : file_,
                          [this](const fs::path& file) { trainer_.save(file); });
  }

 private:
  static const char* name_of(Tab tab) { return tab_names[static_cast<std::size_t>(tab)]; }

  std::optional<GraphView::Live> live() const {
    if (!play_) return {};
    const Practice& practice = play_->practice();
    return GraphView::Live{[this] { Canvas(Canvas::Mouse::ignored).show(play_->picture()); },
                           practice.driven(),
                           practice.reading() ? practice.reading()->situation.values() : Values{}};
  }

  void draw_toolbar(Desk& desk) {
    constexpr std::array tips{"Teach it by playing, or watch it play",
                              "What it has learned, as a graph of situations",
                              "Where it is unsure, and what to teach next",
                              "Make it stronger or weaker, or give it a goal, in the same style"};
    for (const Tab tab : tabs) {
      if (tab == Tab::teach && !play_) continue;
      const auto index = static_cast<int>(tab);
      if (segment(name_of(tab), tab == tab_, tips[index], ImGuiKey_F1 + index)) tab_ = tab;
    }
    ImGui::Dummy({em(), 0});
    ImGui::SameLine();
    if (play_ && tab_ == Tab::quality) play_->pause();
    if (play_ && tab_ != Tab::quality) play_->run(desk);

    ImGui::SameLine();
    if (narrow()) ImGui::NewLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, ImGui::GetContentRegionAvail().x - em(18.5F)));
    if (saving() || trainer_.learning()) {
      progress_bar(saving() ? "Saving" : "Learning", trainer_.progress(), em(7));
    } else {
      ImGui::Dummy({em(7), 0});
    }
    ImGui::SameLine();
    if (button("Recording", "Open all that it was taught, to look through, trim or save as a recording")) {
      desk.open("Gathering the teaching",
                [teaching = notebook_.draft().teaching, name = trainer_.name](const Progress&) {
                  return recording_page(teaching.recording(), name + " teaching");
                });
    }
    ImGui::SameLine();
    if (button("Save", "Keep the policy and its teaching in a file (Ctrl+S)", 0, -FLT_MIN)) save(desk, false);
  }

  void finish_saving(Desk& desk, const fs::path& file) {
    file_ = file;
    written_ = time_written(file);
    trainer_.name = file.stem().string();
    if (play_) play_->practice().forget_history();
    notebook_.mark_saved(trainer_.name);
    desk.saved(file);
  }

  fs::path file_;
  fs::file_time_type written_;
  Trainer trainer_;
  Notebook& notebook_ = trainer_.notebook;
  std::optional<PlayView> play_;  ///< Only for one of our own games.
  GraphView graph_;
  QualityView quality_;
  TuneView tune_;
  Tab tab_ = Tab::teach;
  int drawn_frame_ = 0;
};

}  // namespace

std::unique_ptr<Page> policy_page(const Policy& policy, const fs::path& file) {
  return std::make_unique<PolicyPage>(policy, file, file.stem().string());
}

std::unique_ptr<Page> new_policy_page(const Policy& policy, const std::string& name) {
  return std::make_unique<PolicyPage>(policy, "", name);
}

std::unique_ptr<Page> unsaved_policy_page(const Policy& policy, const std::string& name) {
  auto page = std::make_unique<PolicyPage>(policy, "", name);
  page->mark_unsaved();
  return page;
}

}  // namespace understudy::viewer
