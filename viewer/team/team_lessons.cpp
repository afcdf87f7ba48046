#include "viewer/team/team_lessons.hpp"

#include "common/text.hpp"
#include "engine/team/calling.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

namespace fs = std::filesystem;

Policy blank_for(const Play& play, const Schema& schema) {
  return Policy(schema, {}, {{"game", play.game}, {"teacher", std::string(person_teacher)}});
}

/// A box that can be ticked once there is something learned.
bool understudy_box(const char* label, bool on, const Notebook& notebook, std::string_view tip) {
  ImGui::BeginDisabled(!on && (notebook.fitted().sample_count() == 0 || notebook.stale()));
  const bool changed = ImGui::Checkbox(label, &on);
  ImGui::EndDisabled();
  tooltip(tip);
  return changed;
}

/// True when it has just been saved.
bool keep_up(Desk& desk, Trainer& trainer, bool teaching) {
  const std::optional<fs::path> file =
      trainer.update(teaching ? Trainer::Refit::not_now : Trainer::Refit::when_stale);
  if (!file) return false;
  trainer.notebook.mark_saved(trainer.name);
  desk.saved(*file);
  return true;
}

void ask_for_file(Desk& desk, Trainer& trainer, const std::function<void()>& then) {
  if (!trainer.notebook.unsaved()) return then();
  desk.choose_save_file("Save the " + trainer.name + " as a policy", ".policy", trainer.name + ".policy",
                        [&trainer, then](const fs::path& file) {
                          trainer.save(file);
                          then();
                        });
}

}  // namespace

TeamLessons::TeamLessons(const Play& play)
    : roles_(blank_for(play, game_named(play.game).schema()), play.game + " roles") {
  if (calls_of(play, 0).size() > 1)
    calls_.emplace(blank_for(play, calling_schema(play)), play.game + " calls");
}

void TeamLessons::update(Desk& desk, TeamPractice& practice) {
  if (keep_up(desk, roles_, practice.taking())) practice.forget_marks();
  if (calls_) keep_up(desk, *calls_, practice.teaching_calls());
}

bool TeamLessons::draw(TeamPractice& practice) {
  bool play_on = false;
  if (button_if(practice.driven().has_value(),
                practice.taking() ? "End the take###take" : "Record a take###take",
                "Start again and teach the role that you drive. Your earlier takes are replayed around you",
                ImGuiKey_T, em(7))) {
    practice.taking() ? practice.end_take() : practice.begin_take();
  }
  ImGui::SameLine();
  if (button_if(practice.can_undo_take(), "Undo take", "Take back the latest take, and what it taught",
                ImGuiKey_U))
    practice.undo_take();
  ImGui::SameLine();
  if (understudy_box("Understudy plays", practice.understudy_plays(), roles_.notebook,
                     "Start again, with what it learned from your takes in every role")) {
    practice.let_understudy_play(!practice.understudy_plays());
    play_on = true;
  }
  if (calls_) {
    ImGui::SameLine();
    if (bool on = practice.teaching_calls(); ImGui::Checkbox("Teach calls", &on)) practice.teach_calls(on);
    tooltip("While this is ticked, it notes which play you have called in each situation");
    ImGui::SameLine();
    if (understudy_box("Understudy calls", practice.understudy_calls(), calls_->notebook,
                       "It calls the plays as you did, until you call one"))
      practice.let_understudy_call(!practice.understudy_calls());
  }
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  const bool learning = roles_.learning() || (calls_ && calls_->learning());
  muted(learning ? "Learning…"
                 : formatted("{:.1f} min taught",
                             (roles_.notebook.seconds() + (calls_ ? calls_->notebook.seconds() : 0)) / 60));
  return play_on;
}

void TeamLessons::save(Desk& desk) {
  if (!unsaved()) return desk.notify("There is nothing new to save. Record a take, or teach calls.");
  ask_for_file(desk, roles_, [this, &desk] {
    if (calls_) ask_for_file(desk, *calls_, [] {});
  });
}

void TeamLessons::discard() {
  roles_.notebook.remove_backup();
  if (calls_) calls_->notebook.remove_backup();
}

}  // namespace understudy::viewer
