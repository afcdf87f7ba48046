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
Box working_area(const Rehearsal& rehearsal, const Ball& ball);
void draw_rules(const Rehearsal& rehearsal, const Notation& notation, Scene& scene);
/// The players as they are on that tick. On tick 0 the ball is still on its spot.
void draw_moment(const Rehearsal& rehearsal, std::size_t tick, const Notation& notation, Scene& scene);

/// Solid arrows, numbered in their order. A ball in the air curves, and a shot is heavier.
void draw_kicks(const Rehearsal& rehearsal, const Notation& notation, Scene& scene);
/// For a name that is too long to be written on him.
std::optional<Caption> name_under(const Play& play, const Player& player, double radius,
                                  const Palette& palette, bool upright);

/// The x at which a diagram's lines stop.
double horizon_of(const Rehearsal& rehearsal);
/// The field and the rules, with nobody on it.
Scene plan_of(const Rehearsal& rehearsal, Notation notation = {});
/// The same with the players at the start, the way up that the sport's playbooks have it.
Scene diagram_of(const Rehearsal& rehearsal, const Notation& notation = {});

/// How many of the play's rules are of each type.
std::map<std::string, std::size_t> rule_counts(const Play& play);

}  // namespace understudy
