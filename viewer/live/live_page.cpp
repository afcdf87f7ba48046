#include <algorithm>

#include "common/refusal.hpp"
#include "common/text.hpp"
#include "datasets/recording_file.hpp"
#include "render/anchor_map.hpp"
#include "viewer/graph/graph_view.hpp"
#include "viewer/live/commentator.hpp"
#include "viewer/live/strips.hpp"
#include "viewer/pages.hpp"
#include "viewer/widgets/reasons.hpp"
#include "viewer/widgets/values.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

constexpr float side_width = 21;
constexpr std::chrono::seconds quiet_after(3);

const char* driver_of(const Sample& sample) {
  return sample.driver == DrivenBy::policy ? "the understudy"
         : sample.correction               ? "the teacher, correcting"
                                           : "the teacher";
}

class LivePage final : public Page {
 public:
  LivePage(const fs::path& journal, const fs::path& policy, bool still, const Progress& progress)
      : file_(journal), still_(still), spectator_(journal), commentator_(std::in_place, policy) {
    for (std::error_code gone; spectator_.read();) {
      const auto size = static_cast<double>(fs::file_size(file_, gone));
      if (progress) progress(std::min(1.0, static_cast<double>(spectator_.journal().whole_bytes) / size));
    }
    if (still_ || !spectator_.journal().outline) must(spectator_.journal().health);
    if (still_ && !spectator_.journal().exists) throw Refusal(file_.string() + ": there is no such file");
    if (still_) spectator_.advance(HUGE_VAL);
  }

  std::string title() const override { return file_.filename().string(); }
  std::string status() const override {
    return spectator_.recent().empty() ? "waiting for the game"
           : paused_                   ? "paused"
           : live()                    ? formatted("live, {}", driver_of(spectator_.recent().back()))
                                       : "the game has stopped";
  }

  bool show_tab(std::string_view name) override {
    if (name == "graph") graphing_ = true;
    if (name == "quality") to_weak_spots_ = true;
    return name == "graph" || name == "quality" || name == "play";
  }

  void update(Desk& /*desk*/) override {
    if (!still_ && spectator_.read()) keep_animating();
    if (std::exchange(replacements_, spectator_.replacements()) != replacements_)
      judge_by(commentator_->file());
    if (!paused_) spectator_.advance(ImGui::GetIO().DeltaTime);
    commentator_->update(spectator_);
  }

  void draw(Desk& desk) override {
    if (live() && !paused_) keep_animating();
    draw_toolbar(desk);
    if (const Status& health = spectator_.journal().health; !health)
      text(health.error().message, warning_colour);
    if (!commentator_->trouble.empty()) text(commentator_->trouble, warning_colour);
    if (spectator_.recent().empty()) {
      return empty_state("Waiting for the game",
                         formatted("Start it, with its agents recording to {}.", file_.string()));
    }
    if (graphing_) return draw_graph();
    main_area("play", side_width, [&] { draw_play(); });
    panel("side", {}, [&] { draw_side(); });
  }

 private:
  /// A policy may have words that the game's journal lacks.
  Narrator narrator() const {
    const Recording& journal = spectator_.recording();
    const bool worded = commentator_->policy && commentator_->policy->labels().contains(words_label);
    return {journal.schema, worded ? commentator_->policy->labels() : journal.labels};
  }

  bool live() const { return fs::file_time_type::clock::now() < spectator_.journal().written + quiet_after; }

  void judge_by(fs::path policy) {
    commentator_.emplace(std::move(policy));
    graph_.emplace();
    area_.reset();
    actuator_.reset();
    spot_.reset();
  }

  void draw_toolbar(Desk& desk) {
    if (segment("Play", !graphing_, "The game as it goes on, with the reasons", ImGuiKey_F1))
      graphing_ = false;
    if (segment("Graph", graphing_, "The graph of situations, lit where he is", ImGuiKey_F2))
      graphing_ = true;
    ImGui::Dummy({em(), 0});
    ImGui::SameLine();
    if (button(paused_ ? "Go on###pause" : "Pause###pause", "Hold this moment. The game is not stopped",
               ImGuiKey_Space, em(4)))
      paused_ = !paused_;
    ImGui::SameLine();
    choose_agent();
    ImGui::SameLine();
    caption(formatted("{} taught, {} played", spectator_.taught(), spectator_.played()));
    if (narrow()) ImGui::NewLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - em(19)));
    commentator_->learning() ? progress_bar("Learning", commentator_->progress(), em(7))
                             : ImGui::Dummy({em(7), 0});
    ImGui::SameLine();
    if (button("Policy…", "Judge the play by a policy file, such as the one that the game has loaded"))
      desk.choose_file("The game's policy", {".policy"}, [this](const fs::path& file) { judge_by(file); });
    ImGui::SameLine();
    if (button_if(spectator_.followed().has_value(), "Recording",
                  "Open all of it so far, to look through, trim or save", 0, -FLT_MIN)) {
      desk.open("Opening " + title(),
                [file = file_](const Progress&) { return recording_page(read_recording(file), file); });
    }
  }

  void choose_agent() {
    if (spectator_.recent().empty()) return ImGui::NewLine();
    const auto name_of = [&](std::size_t episode, const Sample& latest) {
      return literal(
          formatted("Episode {}: {}", spectator_.recording().episodes[episode].id, driver_of(latest)));
    };
    ImGui::SetNextItemWidth(em(15));
    if (ImGui::BeginCombo("##agent", name_of(*spectator_.followed(), spectator_.recent().back()).c_str())) {
      for (const std::size_t episode : spectator_.playing()) {
        const std::string name = name_of(episode, spectator_.recording().episodes[episode].samples.back());
        if (!list_item(&spectator_.recording().episodes[episode], name, episode == spectator_.followed()))
          continue;
        spectator_.follow(episode);
        spectator_.advance(0);
      }
      ImGui::EndCombo();
    }
    tooltip("Which of the game's agents to follow");
  }

  Scene field(const Sample& sample) {
    const Recording& recording = spectator_.recording();
    return game_with(recording.schema, recording.labels) != nullptr
               ? picture_of(recording.schema, sample, recording.labels)
               : anchor_map(recording.schema, sample, {}, area_);
  }

  void draw_play() {
    if (const Scene scene = field(spot_ ? spot_->example.sample : spectator_.recent().back());
        !scene.shapes.empty()) {
      canvas_.show(scene, {0, 0.64F * ImGui::GetContentRegionAvail().y});
      if (spot_) canvas_.banner("A weak spot", warning_colour);
    }
    panel("strips", {}, [&] {
      spot_ ? list_values(narrator(), spot_->example.sample)
            : draw_strips(narrator(), spectator_, numbers_shown(narrator()));
    });
  }

  void draw_graph() {
    if (!commentator_->policy) return say_no_policy();
    const Sample& now = spectator_.recent().back();
    const auto small_picture = [&] {
      const Scene scene = field(now);
      if (!scene.shapes.empty()) return Canvas(Canvas::Mouse::ignored).show(scene);
      ImGui::NewLine();
      panel("strips", {}, [&] { draw_strips(narrator(), spectator_, false); });
    };
    graph_->draw(*commentator_->policy, commentator_->revision,
                 GraphView::Live{small_picture, *spectator_.followed(), now.situation});
  }

  void say_no_policy() const {
    if (commentator_->learning()) return progress_bar("Learning", commentator_->progress());
    empty_state("No policy yet",
                "One is learned here once the teacher has played a little. Or press Policy, and choose the "
                "one that the game has loaded.");
  }

  void draw_side() {
    if (!commentator_->policy) return say_no_policy();
    const float quality = spectator_.qualities().empty() ? 0 : spectator_.qualities().back();
    if (still_ || paused_) quality_ = quality;
    if (spectator_.could_act(spectator_.recent().back()))
      quality_ += (quality - quality_) * std::min(1.0F, 5 * ImGui::GetIO().DeltaTime);
    quality_gauge(quality_, em(3.2F));
    tooltip("The chance that the teacher would do as the policy does here");
    muted(commentator_->file().empty() ? formatted("By a policy learned here from {}.",
                                                   counted(commentator_->policy->sample_count(), "sample"))
                                       : formatted("By {}.", commentator_->file().filename().string()));
    if (!ImGui::BeginTabBar("side")) return;
    tab_item("Why", [&] { draw_why(); });
    tab_item("Weak spots", [&] { draw_weak_spots(); }, std::exchange(to_weak_spots_, false));
    ImGui::EndTabBar();
  }

  void draw_why() {
    spot_.reset();
    if (!commentator_->why) return progress_bar("Asking", 0);
    const Explanation& why = *commentator_->why;
    const std::size_t before = actuator_.value_or(most_telling(why));
    std::size_t actuator = before;
    const Values& situation = spectator_.recent().back().situation;
    draw_verdict(narrator(), why, situation, actuator);
    if (actuator != before) actuator_ = actuator;
    draw_evidence(narrator(), why, situation, actuator);
  }

  void draw_weak_spots() {
    // The list holds still while one of it is shown.
    if (!spot_) spots_ = commentator_->weak_spots;
    if (!spots_) return progress_bar("Looking for weak spots", 0);
    if (spots_->empty()) say_none_are_weak();
    if (!spot_) selected_.reset();
    for (std::size_t rank = 0; rank < spots_->size(); ++rank)
      draw_weak_spot(narrator(), rank, (*spots_)[rank], selected_);
    spot_ = selected_ ? std::optional((*spots_)[*selected_]) : std::nullopt;
  }

  fs::path file_;
  bool still_;
  Spectator spectator_;
  std::size_t replacements_ = 0;
  std::optional<Commentator> commentator_;
  std::optional<GraphView> graph_{std::in_place};
  Canvas canvas_;
  std::optional<Box> area_;
  bool graphing_ = false;
  bool paused_ = false;
  bool to_weak_spots_ = false;
  float quality_ = 0;                    ///< Smoothed.
  std::optional<std::size_t> actuator_;  ///< The one that the user has chosen.
  std::optional<std::vector<WeakSpot>> spots_;
  std::optional<std::size_t> selected_;
  std::optional<WeakSpot> spot_;
};

}  // namespace

std::unique_ptr<Page> live_page(const fs::path& journal, const fs::path& policy, bool still,
                                const Progress& progress) {
  return std::make_unique<LivePage>(journal, policy, still, progress);
}

}  // namespace understudy::viewer
