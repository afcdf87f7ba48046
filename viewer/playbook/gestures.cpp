#include "viewer/playbook/gestures.hpp"

#include "common/text.hpp"
#include "engine/artist.hpp"
#include "engine/palette.hpp"
#include "engine/rules/target.hpp"
#include "playbook/editing/lineup.hpp"
#include "playbook/editing/routes.hpp"

namespace understudy::viewer {
namespace {

using Kind = Parameter::Kind;

std::optional<std::string> target_at(const Workbench& bench, Vec2 point) {
  if (ball_at(bench.rehearsal(), bench.tick(), point)) return std::string(Target::ball);
  const std::optional<PlayerId> player = player_at(bench.rehearsal(), bench.tick(), point);
  return player ? std::optional(bench.play().players[*player].name) : std::nullopt;
}

bool can_aim(const Workbench& bench, std::optional<PlayerId> player,
             const std::optional<std::string>& target) {
  return player && target && why_not_now(bench, *player, *bench.rule).empty() &&
         why_not_at(bench.play(), *player, *bench.rule, *target).empty();
}

}  // namespace

void aim_at(Workbench& bench, PlayerId player, const std::string& target) {
  bench.give(player, [target](const Rehearsal& now, const Slot& slot, const RuleType& type) {
    return with_target(now, slot, type, target);
  });
  // The next pass is the receiver's.
  if (bench.rule->kicks()) bench.selected = player_called(bench.play(), target);
}

std::string why_not_now(const Workbench& bench, PlayerId player, const RuleType& type) {
  const Parameter* pointed = pointed_parameter(type);
  if (pointed != nullptr && pointed->kind == Kind::file) return {};
  if (type.name == "route" && redraws(bench.rehearsal(), bench.slot(player))) return {};
  return why_not(bench.rehearsal(), bench.slot(player), type);
}

Gestures::Grip Gestures::grip_at(const Workbench& bench, Vec2 point) {
  const Rehearsal& shown = bench.shown();
  const std::size_t tick = shown.tick_at(bench.timeline.time);
  Grip grip{.player = player_at(shown, tick, point), .stroke = {point}};
  if (bench.pointing() == Kind::path) grip.player = sketcher_at(shown, tick, point, bench.selected);
  if (!bench.selecting()) return grip;

  if (tick == 0 && bench.selected && !bench.preview) grip.corner = corner_at(shown, *bench.selected, point);
  if (grip.corner) {
    grip.player = bench.selected;
    grip.offset = grip.corner->at - point;
  } else if (tick == 0 && ball_at(shown, 0, point)) {
    grip.player.reset();
    grip.ball = true;
    grip.offset = shown.ball(0).lineup - point;
  } else if (grip.player) {
    grip.offset = shown.pose(*grip.player, tick).position - point;
  } else if (tick == 0) {
    grip.mark = mark_at(bench.play(), point);
  }
  if (const std::optional<MarkGrip>& held = grip.mark)
    grip.offset =
        bench.play().board.marks[held->mark].*(held->end != nullptr ? held->end : &Mark::at) - point;
  return grip;
}

void Gestures::hold(Workbench& bench, Vec2 pressed, Vec2 point, bool dragged) {
  bench.timeline.playing = false;
  if (!grip_) grip_ = grip_at(bench, pressed);
  if (bench.plans_only() && bench.tick() > 0 && (dragged || !bench.selecting())) {
    bench.timeline.time = 0;
    cancel();
  }
  if (grip_->cancelled || point == grip_->stroke.back()) return;
  grip_->stroke.push_back(point);
  grip_->dragged = grip_->dragged || dragged;
  if (grip_->dragged && bench.selecting() && bench.tick() == 0) drag(bench, *grip_);
}

void Gestures::drag(Workbench& bench, const Grip& grip) {
  const Box field =
      bench.rehearsal().game().artist().field_for(bench.rehearsal().world_at(0), screen_palette).bounds;
  const Vec2 to = glm::clamp(grip.stroke.back() + grip.offset, field.low, field.high);
  if (grip.ball)
    return bench.edits.adjust("move the ball",
                              [to](const Rehearsal& now) { return with_ball_at(now.play(), to); });
  if (grip.mark) {
    return bench.edits.adjust(
        "move the " + bench.play().board.marks[grip.mark->mark].kind,
        [mark = *grip.mark, to](const Rehearsal& now) { return with_mark_at(now.play(), mark, to); });
  }
  if (!grip.player) return;
  const std::string name = bench.play().players[*grip.player].name;
  bench.edits.adjust(grip.corner ? "reshape " + name + "'s path" : "move " + name,
                     [player = *grip.player, corner = grip.corner, to](const Rehearsal& now) {
                       return corner ? with_corner(now, player, corner->step, corner->index, to)
                                     : with_player_at(now.play(), player, to);
                     });
  bench.selected = grip.player;
}

void Gestures::finish_path(Workbench& bench, const Grip& grip) {
  const Vec2 point = grip.stroke.back();
  const std::optional<PlayerId> clicked =
      grip.dragged ? std::nullopt : player_at(bench.rehearsal(), bench.tick(), point);
  const std::optional<PlayerId> player = grip.dragged ? grip.player : bench.selected;
  if (clicked || !player) return bench.select(clicked);
  const Polyline stroke =
      grip.dragged ? grip.stroke : Polyline{origin_of(bench.rehearsal(), bench.slot(*player)), point};
  bench.give(*player, [stroke](const Rehearsal& now, const Slot& slot, const RuleType& type) {
    if (roster_of(now.play()).has_board()) return with_line(now, slot, type, stroke);
    return type.name == "route" ? with_route(now, slot, stroke)
                                : with_rule(now, slot, new_rule(type), stroke);
  });
}

/// A pass goes to the player or the run that it is dropped on, or else into space.
void Gestures::finish_kick(Workbench& bench, const Grip& grip) {
  const Vec2 point = grip.stroke.back();
  const std::optional<PlayerId> from = grip.dragged && grip.player ? grip.player : bench.selected;
  std::optional<PlayerId> to = player_at(bench.rehearsal(), bench.tick(), point);
  if (!to) to = line_at(bench.rehearsal(), point);
  if (!from || to == from) return bench.select(to);
  if (to) return aim_at(bench, *from, bench.play().players[*to].name);
  bench.give(*from, [point](const Rehearsal& now, const Slot& slot, const RuleType& type) {
    return with_kick_into_space(now, slot, type, point);
  });
  bench.selected.reset();
}

void Gestures::finish_aim(Workbench& bench, const Grip& grip) {
  const std::optional<std::string> target = target_at(bench, grip.stroke.back());
  const bool onto_another =
      grip.dragged && grip.player && target && target != bench.play().players[*grip.player].name;
  if (onto_another) return aim_at(bench, *grip.player, *target);
  if (!grip.dragged && can_aim(bench, bench.selected, target)) return aim_at(bench, *bench.selected, *target);
  bench.select(grip.player);
}

void Gestures::release(Workbench& bench, Correction& correction) {
  if (!grip_) return;
  const Grip grip = *std::exchange(grip_, std::nullopt);
  const Vec2 point = grip.stroke.back();
  if (grip.cancelled) return;
  if (bench.recruit) {
    return bench.edits.apply("add a " + bench.recruit->role,
                             [recruit = *bench.recruit, point](const Rehearsal& now) {
                               return with_player(now.play(), recruit.team, recruit.role, point);
                             });
  }
  if (!bench.marker.empty()) {
    return bench.edits.apply("add a " + bench.marker,
                             [kind = bench.marker, from = grip.stroke.front(), point](const Rehearsal& now) {
                               return with_mark(now.play(), kind, from, point);
                             });
  }
  if (grip.mark) {
    bench.select(std::nullopt);
    bench.mark = grip.mark->mark;
    return;
  }
  if (bench.pointing() == Kind::path) return finish_path(bench, grip);
  if (bench.pointing() == Kind::target && bench.rule->kicks() && roster_of(bench.play()).has_board())
    return finish_kick(bench, grip);
  if (bench.pointing() == Kind::target) return finish_aim(bench, grip);
  if (bench.casting()) {
    if (grip.player && bench.cast.erase(*grip.player) == 0) bench.cast.insert(*grip.player);
    return;
  }
  if (grip.player && bench.rule != nullptr) {
    return bench.give(*grip.player, [](const Rehearsal& now, const Slot& slot, const RuleType& type) {
      return with_rule(now, slot, new_rule(type));
    });
  }
  if (grip.player && grip.dragged && bench.tick() > 0) {
    correction.ask(bench, {*grip.player, bench.tick(), point + grip.offset});
  }
  if (grip.dragged && bench.tick() == 0) return;
  bench.select(grip.player || grip.ball ? grip.player : line_at(bench.shown(), point));
}

void Gestures::cancel() {
  if (grip_) grip_ = Grip{.stroke = grip_->stroke, .cancelled = true};
}

void Gestures::draw(const Workbench& bench, std::optional<Vec2> pointer, Scene& scene) const {
  const Rehearsal& shown = bench.shown();
  const std::size_t tick = shown.tick_at(bench.timeline.time);
  const double radius = shown.game().artist().player_radius();
  const Stroke pen{screen_palette.ink, 0.2 * radius};
  const Stroke faint{screen_palette.ink.faded(0.7), 0.12 * radius, true};
  if (!pointer || (grip_ && grip_->cancelled)) return;
  if (bench.recruit)
    return scene.add(Disc{*pointer, radius,
                          (bench.recruit->team == neutrals ? kit_colour("", screen_palette)
                                                           : screen_palette.teams[bench.recruit->team])
                              .faded(0.6)});
  if (!bench.marker.empty()) {
    const Vec2 from = grip_ ? grip_->stroke.front() : *pointer;
    if (bench.marker == "grid") scene.add(Polygon{Box{from, *pointer}.corners(), {}, faint});
    if (bench.marker == "goal") scene.add(Line{{from, *pointer}, pen});
    return scene.add(Disc{*pointer, 0.4 * radius, faint.colour});
  }
  if (const std::optional<PlayerId> under = player_at(shown, tick, *pointer)) {
    scene.add(Disc{shown.pose(*under, tick).position, 1.35 * radius, {}, {faint.colour, faint.width}});
  }

  const bool dragging = grip_ && grip_->dragged;
  const std::optional<PlayerId> player = dragging ? grip_->player : bench.selected;
  if (!player) return;
  const bool kicks = bench.rule != nullptr && bench.rule->kicks() && roster_of(bench.play()).has_board();
  const Vec2 from =
      kicks ? origin_of(bench.rehearsal(), bench.slot(*player)) : shown.pose(*player, tick).position;
  if (bench.pointing() == Kind::target) {
    const bool fits = can_aim(bench, player, target_at(bench, *pointer));
    if (fits || dragging || kicks) scene.add_arrow({{from, *pointer}, fits ? pen : faint});
  } else if (dragging && bench.pointing() == Kind::path) {
    scene.add(Line{grip_->stroke, pen});
  } else if (dragging && bench.rule == nullptr && !grip_->corner) {
    scene.add(Line{{from, *pointer + grip_->offset}, faint});
    scene.add(Disc{*pointer + grip_->offset, radius, screen_palette.highlight.faded(0.6)});
  }
}

std::string hint_for(const Workbench& bench) {
  if (bench.recruit)
    return formatted("Click to place each {}. Escape when you are done.", bench.recruit->role);
  if (bench.marker == "grid" || bench.marker == "goal")
    return formatted("Drag out a {}, or click for one of the usual size. Escape when you are done.",
                     bench.marker);
  if (!bench.marker.empty())
    return formatted("Click where the {} goes. Escape when you are done.", bench.marker);
  if (bench.play().players.empty()) return "Pick a formation on the right, or add players one by one.";
  if (bench.casting()) return "Click the players who are to play by a policy, then pick one on the right.";
  const bool now = bench.tick() > 0;
  if (now && bench.plans_only()) return "Press Plan to change it.";
  if (bench.rule == nullptr) {
    return now ? "Drag a player to where he should be now, or pick a rule to give from here."
               : "Drag players and corners, or pick a rule on the left. Space runs the play.";
  }
  const std::string& rule = bench.rule->name;
  const std::string from_now = now ? " What he has done so far stays." : "";
  if (!bench.pointing())
    return formatted("Click the player who is to {}.{}", rule == "shape" ? "hold the shape" : rule, from_now);
  const bool path = bench.pointing() == Kind::path;
  if (!bench.selected || !why_not_now(bench, *bench.selected, *bench.rule).empty()) {
    if (bench.rule->kicks() && bench.plans_only()) return "Click the player who has the ball.";
    return formatted("{}{}", path ? "Draw from a player." : "Drag from a player to his target.", from_now);
  }
  const std::string& name = bench.play().players[*bench.selected].name;
  const Slot slot = bench.slot(*bench.selected);
  if (rule == "route" && redraws(bench.rehearsal(), slot)) {
    return formatted(
        "Start or end a stroke on {}'s line to keep the rest of it, or draw from another player.", name);
  }
  if (bench.rule->kicks() && roster_of(bench.play()).has_board())
    return formatted("{} plays it. Click the next receiver, his run, or a space for someone to run into.",
                     name);
  if (path) return formatted("Draw {}'s {}, or click where it goes.{}", name, rule, from_now);
  const bool another = takes_another_target(bench.play(), slot, *bench.rule);
  return formatted("Click {}'s {}target, or drag from any player to his.{}", name, another ? "next " : "",
                   from_now);
}

}  // namespace understudy::viewer
