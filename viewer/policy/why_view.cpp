#include "viewer/policy/why_view.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "render/picture.hpp"
#include "viewer/widgets/reasons.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

Intent intent_with(const Game& game, const World& world, PlayerId player, const std::string& actuator,
                   ValueView value) {
  return game.intent_of(Action(game.schema()).set(actuator, value), world, player);
}

/// As he was then, moved to where this play began.
World ghost_of(const Game& game, const Schema& schema, const Sample& sample, const World& now) {
  World ghost = glimpse_of(game, schema, sample);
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
  const Narrator narrator = Narrator::of(notebook_.policy());
  draw_verdict(narrator, why, asked_about_, actuator_);
  draw_clips(desk);
  draw_evidence(narrator, why, asked_about_, actuator_);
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
    if (selectable(literal(name).c_str(), shown || on_field == index, 0,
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
    const World ghost = ghost_of(game, notebook_.policy().schema(), sample, world);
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
