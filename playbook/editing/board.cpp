#include "playbook/editing/board.hpp"

#include "common/refusal.hpp"
#include "engine/play/passes.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/editing/segments.hpp"
#include "render/lettering.hpp"

namespace understudy {
namespace {

void scale(Play& play, Vec2 by) {
  const auto scaled = [&](Vec2& point) { point = rounded(point * by); };
  scaled(play.ball.at);
  for (Assignment& player : play.players) scaled(player.at);
  for (Mark& mark : play.board.marks) {
    scaled(mark.at);
    scaled(mark.to);
  }
  for_each_rule(play, [&](WrittenRule& rule) {
    for (auto& [name, setting] : rule.settings) {
      if (auto* points = std::get_if<Polyline>(&setting)) std::ranges::for_each(*points, scaled);
    }
  });
}

/// Cones stand in straight rows without a steady hand.
Vec2 snapped(Vec2 point) {
  return glm::round(2.0 * point) / 2.0 + 0.0;
}

}  // namespace

Vec2 pitch_of(const Play& play) {
  return play.board.pitch != Vec2{} ? play.board.pitch : roster_of(play).pitches.front().size;
}

Play with_pitch(Play play, Vec2 size, bool lines) {
  constexpr double run_off = 2;
  const Box ground = Box{-size / 2.0, size / 2.0}.grown(run_off);
  bool fits = ground.holds(play.ball.at);
  for (PlayerId player = 0; player < play.players.size(); ++player) {
    for (const Polyline& course : drawn_courses(play, player)) fits = fits && ground.holds(course.back());
  }
  for (const Mark& mark : play.board.marks) fits = fits && ground.holds(mark.at) && ground.holds(mark.to);
  if (!fits) scale(play, glm::min(size / pitch_of(play), 1.0));
  play.board.pitch = size;
  play.board.lines = lines;
  return roster_of(play).with_restart_set(play);
}

Play with_restart(Play play, const std::string& restart) {
  play.board.restart = restart;
  return roster_of(play).with_restart_set(play);
}

Play with_mark(Play play, const std::string& kind, Vec2 from, Vec2 to) {
  Mark mark{.kind = kind, .at = snapped(from), .text = kind == "text" ? "Text" : ""};
  if (mark.has_two_ends()) mark.to = snapped(to);
  if (mark.has_two_ends() && glm::distance(from, to) < 1) {
    const Vec2 half = kind == "grid" ? Vec2(5) : Vec2(0, 1.5);
    mark.to = mark.at + half;
    mark.at -= half;
  }
  play.board.marks.push_back(std::move(mark));
  return play;
}

std::optional<MarkGrip> mark_at(const Play& play, Vec2 point) {
  for (std::size_t index = play.board.marks.size(); index-- > 0;) {
    const Mark& mark = play.board.marks[index];
    Polyline outline{mark.at};
    if (mark.kind == "text")
      outline = {mark.at - Vec2(width_of(mark.text, 0.6), 0), mark.at + Vec2(width_of(mark.text, 0.6), 0)};
    if (mark.kind == "goal") outline = {mark.at, mark.to};
    if (mark.kind == "grid")
      outline = {mark.at, {mark.to.x, mark.at.y}, mark.to, {mark.at.x, mark.to.y}, mark.at};
    for (Vec2 Mark::* end : {&Mark::at, &Mark::to}) {
      if (mark.has_two_ends() && glm::distance(mark.*end, point) < 0.7 * pen_reach)
        return MarkGrip{index, end};
    }
    if (foot_of(point, outline).distance < pen_reach) return MarkGrip{index};
  }
  return std::nullopt;
}

Play with_mark_at(Play play, MarkGrip grip, Vec2 point) {
  Mark& mark = play.board.marks[grip.mark];
  if (grip.end == nullptr && mark.has_two_ends()) mark.to += snapped(point) - mark.at;
  mark.*(grip.end != nullptr ? grip.end : &Mark::at) = snapped(point);
  return play;
}

Play fitted_to(const Play& play, int team, Play formation) {
  const bool turned = formation.players.front().team != team;
  if (!play.players.empty() || play.board != Board{}) scale(formation, pitch_of(play) / pitch_of(formation));
  if (!turned) return formation;
  scale(formation, Vec2(-1));
  for (Assignment& player : formation.players) {
    player.team = team;
    player.neutral = false;
    player.name = team == 1 ? "D" + player.name : player.name.substr(player.name.starts_with('D') ? 1 : 0);
  }
  return formation;
}

Play with_ball_for(Play play, PlayerId player) {
  if (!roster_of(play).has_board()) return play;
  const PassChain chain(play);
  const bool reaches_him =
      chain.last == player || std::ranges::count(chain.kicks, player, &DrawnKick::from) > 0;
  const bool has_it = glm::length(play.players[player].at) <= at_his_feet;
  if (chain.first == player ? has_it : reaches_him || !chain.kicks.empty()) return play;
  // The ball of a set piece stays on its spot. If nobody is there, he goes to take it.
  if (!play.board.restart.empty())
    return chain.first == player ? roster_of(play).with_restart_set(play) : play;
  const Vec2 feet = place_of(play, player) + turned_for(play.players[player].team, {1.2, 0});
  return with_ball_at(std::move(play), feet);
}

Play with_kick_into_space(const Rehearsal& rehearsal, const Slot& slot, const RuleType& type, Vec2 spot) {
  const Play& play = rehearsal.play();
  const RuleType& run = rule_type(roster_of(play).run_rule);
  std::optional<Slot> runner;
  const auto gap = [&](const Slot& his) { return glm::distance(origin_of(rehearsal, his), spot); };
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    const Slot his{id};
    if (id == slot.player || !play.players[id].with(play.players[slot.player]) ||
        !why_not(rehearsal, his, run).empty())
      continue;
    if (!runner || gap(his) < gap(*runner)) runner = his;
  }
  if (!runner) throw Refusal(play.players[slot.player].name + " has nobody to pass to; add a team-mate");
  const Rehearsal running =
      rehearsal.of(with_rule(rehearsal, *runner, new_rule(run), {origin_of(rehearsal, *runner), spot}));
  return with_target(running, slot, type, play.players[runner->player].name);
}

Play with_line(const Rehearsal& rehearsal, const Slot& slot, const RuleType& type, const Polyline& stroke) {
  Play play = rehearsal.play();
  std::vector<WrittenStep>& steps = play.players[slot.player].steps;
  if (slot.order == Slot::Order::then && !steps.empty() && leader_of(steps.back()).type == type.name) {
    const Polyline old = courses_of(rehearsal, slot.player)[steps.size() - 1];
    if (const Foot foot = foot_of(stroke.front(), old); foot.distance < 1.5 * pen_reach) {
      Polyline line = foot.along < 1.5 * pen_reach ? Polyline{old.front()} : part_of(old, 0, foot.along);
      const Polyline more = cleaned_from(line.back(), stroke);
      line.insert(line.end(), more.begin() + 1, more.end());
      leader_of(steps.back()).settings["path"] = path_for(play, line);
      return play;
    }
  }
  return with_rule(rehearsal, slot, new_rule(type), stroke);
}

}  // namespace understudy
