#pragma once

#include "games/soccer/style.hpp"
#include "games/soccer/view.hpp"

/// The scripted teams' judgement of shots, passes, dribbles and support, in the team's own frame.
namespace understudy::soccer {

struct SupportSpot {
  Vec2 point{};
  double score = 0;
};

/// The first safe one of a few random points in the goal.
std::optional<Vec2> find_shot(const View& view, const Style& style, Vec2 from, double power, Random& random);

/// Whether the style allows this pass, by its length, gain and safety.
bool pass_suits(const View& view, const Style& style, Vec2 receiver, Vec2 point, double power);

/// The suitable pass that goes farthest up the pitch.
std::optional<Vec2> find_pass(const View& view, const Style& style, Shirt passer, double power);

Vec2 dribble_point(const View& view, const Style& style, Shirt dribbler);

/// Thirty spots in the opponents' half, scored for supporting the player on the ball.
std::vector<SupportSpot> support_spots(const View& view, const Style& style, Vec2 on_the_ball,
                                       Random& random);

}  // namespace understudy::soccer
