#pragma once

#include "common/polyline.hpp"
#include "engine/play/play.hpp"
#include "playbook/scouting.hpp"

// The route tree, and the line's protections.
namespace understudy::football {

const std::vector<Scouting::Branch>& route_tree();

/// The branch, for a receiver at `at` whose nearer sideline is on the side of `outward`, 1 or -1. It breaks
/// `depth` past the line. Lengths are yards from the ball.
WrittenRule branch_from(Vec2 at, double outward, std::string_view branch, double depth);

/// He runs it in place of his rules, after any motion or wait.
Play with_branch(Play play, PlayerId player, std::string_view branch, double depth);

/// Which branch a path is most like, and the depth of its break. It is in yards from the ball.
Scouting::Branch branch_like(const Polyline& path);

/// "man", "slide-left", "slide-right" and "max".
const std::vector<std::string>& protections();
/// The linemen protect in place of their rules. Under "max" the backs and the tight ends on the line do too.
Play with_protection(Play play, std::string_view protection);

}  // namespace understudy::football
