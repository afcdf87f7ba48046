
#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

#include "common/refusal.hpp"
#include "datasets/files.hpp"
#include "datasets/recording_editor.hpp"
#include "datasets/recording_file.hpp"
#include "learner/policy.hpp"
#include "playbook/teaching/clip.hpp"
#include "render/picture.hpp"
#include "viewer/pages.hpp"
#include "viewer/recording/plots.hpp"
#include "viewer/widgets/canvas.hpp"
#include "viewer/widgets/job.hpp"
#include "viewer/widgets/values.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

std::string name_of(const Episode& episode) {
  const auto player = episode.labels.find("player");
  return player == episode.labels.end() ? episode.id : episode.id + "   " + player->second;
}

class RecordingPage final : public Page {
 public:
  RecordingPage(Recording recording, fs::path source)
      : editor_(std::move(recording)),
        saved_(editor_.episodes()),
        file_(std::move(source)),
        plots_(Narrator::of(editor_)) {}

  std::string title() const override { return file_.filename().string(); }
  bool can_save() const override { return true; }
  bool unsaved() const override { return editor_.episodes() != saved_; }
  bool saving() const override { return writing_.running(); }

  void save(Desk& desk, bool under_new_name) override {
    if (ours_ && !under_new_name) return write(file_);
    const fs::path offer =
        file_.parent_path() / (name_of_recording(file_) + (unsaved() ? "-edited.h5" : ".h5"));
    desk.choose_save_file("Save the recording", ".h5", offer, [this](const fs::path& file) { write(file); });
  }

  void update(Desk& desk) override {
    auto written = writing_.take();
    if (!written) return;
    std::tie(file_, saved_) = *std::move(written);
    ours_ = true;
    desk.saved(file_);
  }

  void draw(Desk& desk) override {
    draw_toolbar(desk);
    if (editor_.episodes().empty()) {
      return empty_state("No episodes", editor_.can_undo() ? "Undo brings back what you deleted."
                                                           : "Nothing was recorded in this one.");
    }
    index_ = std::min(index_, editor_.episodes().size() - 1);
    panel("episodes", {em(13), 0}, [&] { draw_episodes(); });
    const std::shared_ptr<const Episode> episode = editor_.episodes()[index_];
    ImGui::SameLine();
    main_area("middle", 17, [&] { draw_episode(episode); });
    panel("details", {}, [&] { draw_details(*episode); });
  }

 private:
  void write(const fs::path& file) {
    writing_.start([editor = editor_, file](const Progress&) {
      write_recording(file, editor.recording(), {true});
      return std::pair(file, editor.episodes());
    });
  }

  void draw_toolbar(Desk& desk) {
    const auto tool = [](bool enabled, const char* label, std::string_view tip, ImGuiKeyChord shortcut = 0) {
      const bool used = button_if(enabled, label, tip, shortcut);
      ImGui::SameLine();
      return used;
    };
    const bool any = index_ < editor_.episodes().size();
    auto& span = timeline_.span;
    const double now = timeline_.time;
    if (tool(any, "Start here", "Begin the selection at this moment. Or drag on a plot with Shift held",
             ImGuiKey_I))
      span = {now, std::max(now, span ? span->second : now)};
    if (tool(any, "End here", "End the selection at this moment", ImGuiKey_O))
      span = {std::min(now, span ? span->first : now), now};
    const bool cut =
        tool(any && span, "Cut it out", "Drop the selection, which splits the episode", ImGuiKey_Delete);
    if (cut) editor_.cut(index_, span->first, span->second);
    const bool kept = tool(any && span && !cut, "Keep only it", "Trim the episode to the selection");
    if (kept) editor_.keep(index_, span->first, span->second);
    const bool removed =
        tool(any, "Delete episode", "Drop the whole episode", ImGuiMod_Shift | ImGuiKey_Delete);
    if (removed) editor_.remove(index_);
    if (cut || kept || removed) span.reset();
    if (tool(editor_.can_undo(), "Undo", "Take back the last change", ImGuiMod_Ctrl | ImGuiKey_Z))
      editor_.undo();
    if (tool(editor_.can_redo(), "Redo", "Make it again", ImGuiMod_Ctrl | ImGuiKey_Y)) editor_.redo();

    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         std::max(0.0F, ImGui::GetContentRegionAvail().x - em(16.5F)));
    if (tool(!saving(), "Save", "Keep the changes in a new file (Ctrl+S)")) save(desk, false);
    if (main_button("Learn a policy from it", "As it is now, with your changes", 0, -FLT_MIN)) {
      desk.open("Learning", [editor = editor_, name = name_of_recording(file_)](const Progress& progress) {
        return unsaved_policy_page(must(Policy::learn(editor.recording(), {}, {.progress = progress})), name);
      });
    }
  }

  void select(std::size_t index) {
    index_ = index;
    timeline_.span.reset();
    timeline_.time = -std::numeric_limits<double>::infinity();
  }

  void draw_episodes() {
    const RecordingEditor::Episodes& episodes = editor_.episodes();
    heading(counted(episodes.size(), "episode"));
    const std::size_t before = index_;
    if (pressed(ImGuiKey_UpArrow) && index_ > 0) select(index_ - 1);
    if (pressed(ImGuiKey_DownArrow) && index_ + 1 < episodes.size()) select(index_ + 1);
    if (!ImGui::BeginTable("list", 2, ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupColumn("id");
    ImGui::TableSetupColumn("length", ImGuiTableColumnFlags_WidthFixed, em(3));
    const std::optional<std::size_t> stepped_to = before != index_ ? std::optional(index_) : std::nullopt;
    const auto draw_row = [&](std::size_t row) {
      const std::vector<Sample>& samples = episodes[row]->samples;
      ImGui::TableNextColumn();
      if (selectable(formatted("{}###{}", literal(name_of(*episodes[row])), row).c_str(), row == index_,
                     ImGuiSelectableFlags_SpanAllColumns))
        select(row);
      if (row == stepped_to) ImGui::SetScrollHereY();
      ImGui::TableNextColumn();
      ImGui::TextDisabled(
          "%s", clock_text(samples.empty() ? 0 : samples.back().time - samples.front().time).c_str());
    };
    visible_rows(episodes.size(), draw_row, stepped_to);
    ImGui::EndTable();
  }

  void draw_episode(const std::shared_ptr<const Episode>& episode) {
    const std::vector<Sample>& samples = episode->samples;
    if (samples.empty()) return empty_state("An empty episode", "It holds no samples.");
    timeline_.time = std::clamp(timeline_.time, samples.front().time, samples.back().time);
    const Scene scene = picture_of(editor_.schema(), sample_at(samples, timeline_.time), editor_.labels());
    const bool plots = numbers_shown(Narrator::of(editor_)) || scene.shapes.empty();
    if (!scene.shapes.empty())
      canvas_.show(scene, {0, plots ? ImGui::GetContentRegionAvail().y * 0.55F : -Timeline::height()});
    timeline_.draw(samples.front().time, samples.back().time);
    if (plots) panel("plots", {}, [&] { plots_.draw(episode, timeline_); });
  }

  void draw_details(const Episode& episode) {
    fact("Recording", episode.recording);
    for (const auto& [name, value] : editor_.labels()) {
      if (name != words_label) fact(name, value);
    }
    fact("Samples", std::to_string(episode.samples.size()));
    ImGui::SeparatorText("Labels");
    for (const auto& [name, value] : episode.labels) {
      fact(name, value);
      tooltip("Click to change it. An empty value removes it");
      if (ImGui::IsItemClicked()) label_ = {name, value};
    }
    const float third = (ImGui::GetContentRegionAvail().x - em(3.4F)) / 2;
    ImGui::SetNextItemWidth(third);
    ImGui::InputTextWithHint("##name", "name", &label_.first);
    ImGui::SameLine(0, em(0.25F));
    ImGui::SetNextItemWidth(third);
    const bool entered =
        ImGui::InputTextWithHint("##value", "value", &label_.second, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine(0, em(0.25F));
    const std::string name(trimmed(label_.first));
    if ((button("Set", "Label this episode, to pick it out later", 0, -FLT_MIN) || entered) &&
        !name.empty()) {
      editor_.label(index_, name, std::string(trimmed(label_.second)));
    }
    if (episode.samples.empty()) return;
    const Sample& sample = sample_at(episode.samples, timeline_.time);
    fact("Driven by", sample.driver == DrivenBy::policy ? "the policy"
                      : sample.correction               ? "the teacher, correcting"
                                                        : "the teacher");
    list_values(Narrator::of(editor_), sample);
  }

  RecordingEditor editor_;
  RecordingEditor::Episodes saved_;
  fs::path file_;
  bool ours_ = false;  ///< This page wrote the file, so it may replace it.
  Job<std::pair<fs::path, RecordingEditor::Episodes>> writing_;
  std::size_t index_ = 0;
  std::pair<std::string, std::string> label_;
  Timeline timeline_;
  Plots plots_;
  Canvas canvas_;
};

}  // namespace

std::unique_ptr<Page> recording_page(Recording recording, const fs::path& source) {
  return std::make_unique<RecordingPage>(std::move(recording), source);
}

}  // namespace understudy::viewer
