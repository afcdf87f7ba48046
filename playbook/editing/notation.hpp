#pragma once

#include <set>

#include "engine/palette.hpp"
#include "playbook/editing/rehearsal.hpp"

// A play as a playbook draws it.
namespace understudy {

struct Notation {
  Palette palette = screen_palette;
  std::set<std::string, std::less<>> hidden;  ///< Rule types that are left out.
  std::optional<PlayerId> only;               ///< Nobody else's rules are drawn.
  std::optional<int> team;                    ///< Nor are the other team's.
  std::optional<PlayerId> focus;              ///< His rules stand out.
  double opacity = 1;
  double weight = 1;          ///< Of the lines. Small pictures need more.
  double horizon = INFINITY;  ///< Lines stop at this x, where they would otherwise leave the picture.
};

/// The field with its line of scrimmage or the like, bounded by what the play draws.
Scene field_of(const Rehearsal& rehearsal, const Palette& palette);
/// The part of the field to work on. It keeps still as the play is edited, and follows a ball that leaves it.
Box working_area(const Rehearsal& rehearsal, std::size_t tick);
void draw_rules(const Rehearsal& rehearsal, const Notation& notation, Scene& scene);
/// The players as they are on that tick. On tick 0 the ball is still on its spot.
void draw_moment(const Rehearsal& rehearsal, std::size_t tick, const Notation& notation, Scene& scene);

/// All three at the start, the way up that the sport's playbooks have it.
Scene diagram_of(const Rehearsal& rehearsal, Notation notation = {});

/// How many of the play's rules are of each type.
std::map<std::string, std::size_t> rule_counts(const Play& play);

}  // namespace understudy
