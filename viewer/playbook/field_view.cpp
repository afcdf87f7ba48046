#include "viewer/playbook/field_view.hpp"

#include "common/text.hpp"
#include "engine/artist.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/glossary.hpp"
#include "playbook/editing/notation.hpp"
#include "viewer/widgets/widgets.hpp"

namespace understudy::viewer {
namespace {

/// Rings those who are to get a policy, and says how sure each learned player is.
void mark_learners(const Workbench& bench, std::size_t tick, Scene& scene) {
  const Rehearsal& shown = bench.shown();
  const double radius = shown.game().artist().player_radius();
  const Vec2 above = scene.upright ? Vec2(1, 0) : Vec2(0, 1);
  for (PlayerId player = 0; player < shown.play().players.size(); ++player) {
    const Rehearsal::Pose& pose = shown.pose(player, tick);
    if (bench.casting() && bench.cast.contains(player)) {
      scene.add(Disc{pose.position, 1.6 * radius, {}, {screen_palette.highlight, 0.16 * radius}});
    }
    if (tick == 0 || !pose.quality) continue;
    const std::string trust =
        pose.miss ? formatted("±{:.1f} {}", *pose.miss / shown.game().unit(), roster_of(shown.play()).unit)
                  : percent(*pose.quality);
    scene.add(Caption{trust + (pose.fell_back ? ", unsure" : ""), pose.position + above * (2.2 * radius),
                      1.3 * radius, quality_colour(pose.trust())});
  }
}

Scene scene_of(const Workbench& bench, const Correction& correction, std::size_t tick) {
  const Rehearsal& shown = bench.shown();
  const Notation notation{.hidden = bench.hidden,
                          .only = bench.only_selected ? bench.selected : std::nullopt,
                          .team = bench.only_team,
                          .focus = bench.selected,
                          .opacity = tick == 0 ? 1 : 0.5};
  Scene scene = field_of(shown, screen_palette);
  draw_rules(shown, notation, scene);
  correction.draw_marks(bench, scene);
  draw_moment(shown, tick, notation, scene);
  mark_learners(bench, tick, scene);
  if (bench.mark) {
    const Mark& mark = bench.play().board.marks[*bench.mark];
    for (const Vec2 end : {mark.at, mark.has_two_ends() ? mark.to : mark.at})
      scene.add(Disc{end, 0.9, {}, {screen_palette.highlight, 0.12}});
  }
  if (tick == 0 && bench.selected && bench.rule == nullptr && !bench.preview) {
    const double radius = 0.45 * shown.game().artist().player_radius();
    for (const Corner& corner : corners_of(shown, *bench.selected)) {
      scene.add(Disc{corner.at, radius, screen_palette.background, {screen_palette.ink, 0.35 * radius}});
    }
  }
  return scene;
}

/// What a drill was stopped for, once it has been.
std::string call_on(const Rehearsal& shown, std::size_t tick) {
  if (!roster_of(shown.play()).has_board() || shown.events().empty()) return {};
  const Event& last = shown.events().back();
  if (last.name == "pass" || last.name == "shot" || !last.player || last.time > shown.time_of(tick))
    return {};
  return formatted("{} ({})", worded(last.name), shown.play().players[*last.player].name);
}

std::pair<std::string, Colour> banner_for(const Workbench& bench, std::size_t tick) {
  const Rehearsal& shown = bench.shown();
  if (!shown.problem().empty() && !shown.play().players.empty())
    return {"It cannot run: " + shown.problem(), warning_colour};
  const std::optional<Outcome>& outcome = shown.outcome();
  if (outcome && bench.rule == nullptr && tick > 0 && shown.time_of(tick) >= outcome->seconds) {
    return {outcome_text(shown.play(), *outcome), screen_palette.highlight};
  }
  if (const std::string call = call_on(shown, tick); !call.empty() && bench.rule == nullptr)
    return {call, screen_palette.highlight};
  if (bench.preview) return {bench.previewing, screen_palette.highlight};
  return {bench.timeline.playing ? "" : hint_for(bench), muted_colour};
}

}  // namespace

void FieldView::draw(Workbench& bench, Correction& correction) {
  const Rehearsal shown = bench.shown();
  const std::size_t tick = shown.tick_at(bench.timeline.time);

  // The field must not slide from under the ball that he is dragging.
  if (!gestures.active()) area_ = working_area(shown, shown.ball(tick));
  Scene scene = scene_of(bench, correction, tick);
  scene.bounds = area_;
  const float below = Timeline::height() + ImGui::GetTextLineHeightWithSpacing();
  canvas_.show(scene, {0, -below});

  const Vec2 pointer = canvas_.pointer();
  if (canvas_.held() && ImGui::IsMousePosValid()) {
    gestures.hold(bench, canvas_.at(ImGui::GetIO().MouseClickedPos[0]), pointer,
                  ImGui::IsMouseDragging(ImGuiMouseButton_Left));
  } else {
    gestures.release(bench, correction);
  }
  Scene sketch;
  gestures.draw(bench, canvas_.hovered() || canvas_.held() ? std::optional(pointer) : std::nullopt, sketch);
  canvas_.overlay(sketch);

  const auto [words, colour] = banner_for(bench, tick);
  if (colour != muted_colour) canvas_.banner(words, colour);
  ImGui::TextDisabled("%s", colour == muted_colour ? words.c_str() : "");
  bench.timeline.draw(0, shown.time_of(shown.last_tick()), shown.events());
}

std::string outcome_text(const Play& play, const Outcome& outcome) {
  std::string words = worded(outcome.result);
  if (outcome.player) words += " (" + play.players[*outcome.player].name + ")";
  if (outcome.gained != 0) words += formatted(", {:+.1f} {}", outcome.gained, roster_of(play).unit);
  return outcome.scored ? words + ", and a score" : words;
}

}  // namespace understudy::viewer
