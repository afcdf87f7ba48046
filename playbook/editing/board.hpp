#pragma once

#include "playbook/editing/instruct.hpp"

// Laying out a play's ground, and drawing the way of a kicked ball. Points are the world's.
namespace understudy {

Vec2 pitch_of(const Play& play);
/// If anything would be left outside it, everything shrinks to fit.
Play with_pitch(Play play, Vec2 size, bool lines);
/// Empty for open play.
Play with_restart(Play play, const std::string& restart);

/// A grid or a goal that is clicked, and not dragged out, gets a usual size.
Play with_mark(Play play, const std::string& kind, Vec2 from, Vec2 to);
/// A mark, by one of its ends or as a whole.
struct MarkGrip {
  std::size_t mark = 0;
  Vec2 Mark::* end = nullptr;
};
std::optional<MarkGrip> mark_at(const Play& play, Vec2 point);
/// Moves the end to the point, or else the whole mark so that its `at` is there.
Play with_mark_at(Play play, MarkGrip grip, Vec2 point);

/// A formation that was saved for either side and any pitch, for this team on the play's.
Play fitted_to(const Play& play, int team, Play formation);

/// If the ball is with nobody who plays it, it goes to his feet.
Play with_ball_for(Play play, PlayerId player);
/// The nearest team-mate runs to the spot, and is passed to there.
Play with_kick_into_space(const Rehearsal& rehearsal, const Slot& slot, const RuleType& type, Vec2 spot);
/// A run or a dribble. A stroke that starts on his last one redraws it from there.
Play with_line(const Rehearsal& rehearsal, const Slot& slot, const RuleType& type, const Polyline& stroke);

}  // namespace understudy
