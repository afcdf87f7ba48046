#include "viewer/policy/why_view.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "render/picture.hpp"
#include "viewer/widgets/values.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

/// A kick says more than the running that goes with it, so a later actuator in use is shown first.
std::size_t most_telling(const Explanation& why) {
  std::size_t telling = 0;
  for (std::size_t index = 0; index < why.parts.size(); ++index) {
    if (why.action.active(why.parts[index].actuator)) telling = index;
  }
  return telling;
}

Intent intent_with(const Game& game, const World& world, PlayerId player, const std::string& actuator,
                   ValueView value) {
  return game.intent_of(Action(game.schema()).set(actuator, value), world, player);
}

/// As he was then, moved to where this play began.
World ghost_of(const Game& game, const Sample& sample, const World& now) {
  World ghost = glimpse_of(game, sample);
  const Vec2 shift = now.ball.lineup - ghost.ball.lineup;
  for (Player& player : ghost.players) player.position += shift;
  ghost.ball.position += Vec3(shift, 0);
  return ghost;
}

}  // namespace

void WhyView::keep_answer_fresh() {
  const Situation& situation = practice_.reading()->situation;
  const bool moved_on = !same_values(asked_about_, situation.values());
  if (moved_on) answer_.reset();
  if (moved_on || asked_revision_ != notebook_.revision()) {
    asked_about_ = situation.values();
    asked_revision_ = notebook_.revision();
    asking_.start([policy = notebook_.policy().snapshot(), teaching = notebook_.draft().teaching, situation,
                   difficulty = practice_.difficulty()](const Progress&) {
      Answer answer{must(explain(policy, situation, difficulty))};
      const Recording taught = teaching.recording();
      for (const Explanation::Part& part : answer.why.parts) {
        std::vector<Clip>& clips = answer.clips.emplace_back();
        for (const Moment& moment : part.moments) {
          if (std::optional<Clip> clip = clip_around(moment, taught)) clips.push_back(*std::move(clip));
        }
      }
      return answer;
    });
  }
  if (std::optional<Answer> answer = asking_.take()) {
    if (!answer_) actuator_ = most_telling(answer->why);
    answer_ = std::move(answer);
  }
}

void WhyView::draw_panel(Desk& desk) {
  if (notebook_.can_undo_forget() && button("Undo forgetting", "Bring back the last clip that was forgotten",
                                            ImGuiMod_Ctrl | ImGuiKey_Z, -FLT_MIN)) {
    notebook_.undo_forget();
    desk.notify("The clip is back.");
  }
  if (!practice_.reading() || notebook_.policy().blank()) {
    answer_.reset();
    asked_about_.clear();
    return empty_state("No decision to explain", notebook_.policy().blank()
                                                     ? "Teach it something first."
                                                     : "Pause while the ball is in play.");
  }
  keep_answer_fresh();
  if (!answer_) return progress_bar("Asking", 0);

  const Explanation& why = answer_->why;
  meter("Quality", why.quality, quality_colour(why.quality));
  tooltip("The chance that the teacher would have done the same here");
  if (!why.unfamiliar_sensor.empty())
    text("It was never taught with " + why.unfamiliar_sensor + " near this value.", warning_colour);
  std::vector<std::string> names;
  for (const Actuator& actuator : why.action.schema().actuators()) {
    names.push_back(actuator.name + ": " + value_text(actuator, why.action[actuator.name]));
  }
  pick("##actuator", actuator_, names);
  tooltip("Each actuator is decided apart");
  draw_part(desk, why.parts[actuator_]);
}

void WhyView::draw_part(Desk& desk, const Explanation::Part& part) {
  fact("Reason", part.reason);
  if (!part.alternatives.empty()) {
    fact("Zoom level", std::to_string(part.zoom_level));
    tooltip(
        "The finest level of the generalization tree that had close evidence. At 0 it fell back on all that "
        "it knows");
  }
  draw_clips(desk);
  if (!part.sensors.empty()) ImGui::SeparatorText("Sensors that mattered");
  for (const Explanation::Influence& sensor : part.sensors) meter(sensor.sensor, sensor.share);
  if (!part.alternatives.empty()) ImGui::SeparatorText("Alternatives");
  const Actuator& actuator = *notebook_.policy().schema().actuator(part.actuator);
  for (const Explanation::Alternative& other : part.alternatives) {
    meter(value_text(actuator, other.value) + (other.anchor.empty() ? "" : " by " + other.anchor),
          other.share, other.chosen ? accent_colour : muted_colour, other.chosen ? "chosen, " : "");
  }
}

void WhyView::draw_clips(Desk& desk) {
  const std::vector<Clip>& clips = answer_->clips[actuator_];
  if (!clips.empty()) ImGui::SeparatorText("Moments behind it");
  const std::optional<std::size_t> on_field = std::exchange(pointed_at_, std::nullopt);
  for (std::size_t index = 0; index < clips.size(); ++index) {
    const Clip& clip = clips[index];
    const Selection& where = clip.selection;
    ImGui::PushID(static_cast<int>(index));
    const std::string name =
        formatted("{}   Episode {} at {}", index + 1, where.episode.substr(0, where.episode.rfind('@')),
                  clock_text(clip.samples[clip.moment].time));
    const bool shown = replayed_ && replayed_->samples == clip.samples;
    if (ImGui::Selectable(literal(name).c_str(), shown || on_field == index, 0,
                          {ImGui::GetContentRegionAvail().x - em(3.8F), 0}))
      replay(clip);
    if (ImGui::IsItemHovered()) pointed_at_ = index;
    tooltip(formatted("From {}{}. Click to replay it", where.recording, clip.mirrored ? ", mirrored" : ""));
    ImGui::SameLine(0, em(0.6F));
    if (ImGui::SmallButton("Forget")) forget(desk, clip);
    tooltip("Learn again without these three seconds");
    ImGui::PopID();
  }
}

void WhyView::draw_over(const Canvas& field) {
  if (!answer_) return;
  const Game& game = practice_.game();
  const World& world = practice_.world();
  const double radius = game.artist().player_radius();
  const Explanation::Part& part = answer_->why.parts[actuator_];
  const Actuator& actuator = *game.schema().actuator(part.actuator);
  Scene scene;
  const std::vector<Clip>& clips = answer_->clips[actuator_];
  for (std::size_t index = clips.size(); index-- > 0;) {
    const Sample& sample = clips[index].samples[clips[index].moment];
    const World ghost = ghost_of(game, sample, world);
    const Vec2 at = ghost.players[0].position;
    if (field.hovered() && glm::distance(field.pointer(), at) < 1.3 * radius) pointed_at_ = index;
    if (pointed_at_ == index) draw_players(game, ghost, {.opacity = 0.4}, scene);
    const Colour colour = ghost_colour.faded(pointed_at_ == index ? 1 : 0.65);
    draw_intent(game, ghost, 0, intent_with(game, ghost, 0, actuator.name, actuator.in(sample.action)),
                colour, scene);
    scene.add(Disc{at, radius, colour.faded(0.45), {colour, 0.12 * radius}});
    scene.add(Caption{std::to_string(index + 1), at, 1.2 * radius, screen_palette.ink});
  }
  for (const Explanation::Alternative& other : part.alternatives) {
    const Colour colour =
        other.chosen ? screen_palette.highlight : screen_palette.ink.faded(0.25 + 0.7 * other.share);
    draw_intent(game, world, practice_.driven(),
                intent_with(game, world, practice_.driven(), actuator.name, other.value), colour, scene);
  }
  field.overlay(scene);
  if (field.clicked() && pointed_at_ && *pointed_at_ < clips.size()) replay(clips[*pointed_at_]);
}

void WhyView::replay(const Clip& clip) {
  replayed_ = clip;
  timeline_.time = clip.samples.front().time;
  timeline_.playing = timeline_.loops = true;
}

void WhyView::forget(Desk& desk, const Clip& clip) {
  notebook_.forget(clip.selection);
  replayed_.reset();
  desk.notify("The clip is forgotten. Ctrl+Z brings it back.");
}

void WhyView::draw_replay(Desk& desk, ImVec2 size) {
  const Clip& clip = *replayed_;
  ImGui::BeginChild("replay", size);
  canvas_.show(picture_of(notebook_.policy().schema(), sample_at(clip.samples, timeline_.time)),
               {0, -2 * Timeline::height()});
  canvas_.banner(
      formatted("The teacher, in {}{}", clip.selection.recording, clip.mirrored ? " (mirrored)" : ""),
      ghost_colour);
  const std::array<Event, 1> moment{{{"The moment that it learned from", clip.samples[clip.moment].time}}};
  timeline_.draw(clip.samples.front().time, clip.samples.back().time, moment);
  const bool back = button("Back to the decision", "Leave the clip", ImGuiKey_Escape);
  ImGui::SameLine();
  if (button("Forget this clip", "Learn again without it", ImGuiKey_Delete)) forget(desk, clip);
  if (back) stop_replaying();
  ImGui::EndChild();
}

}  // namespace understudy::viewer
