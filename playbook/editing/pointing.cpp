#include "playbook/editing/pointing.hpp"

#include <algorithm>

#include "engine/artist.hpp"
#include "engine/play/passes.hpp"
#include "engine/play/written.hpp"
#include "playbook/editing/segments.hpp"

namespace understudy {
namespace {

double radius_in(const Rehearsal& rehearsal) {
  return rehearsal.game().artist().player_radius();
}

template <class Gap>
std::optional<PlayerId> nearest(const Rehearsal& rehearsal, double reach, const Gap& gap_of) {
  std::optional<PlayerId> best;
  for (PlayerId player = 0; player < rehearsal.play().players.size(); ++player) {
    if (const double gap = gap_of(player); gap < reach) {
      reach = gap;
      best = player;
    }
  }
  return best;
}

double gap_to_line(const Rehearsal& rehearsal, PlayerId player, Vec2 point) {
  double gap = INFINITY;
  for (const Polyline& course : courses_of(rehearsal, player)) {
    if (course.size() > 1) gap = std::min(gap, foot_of(point, course).distance);
  }
  return gap;
}

}  // namespace

std::optional<PlayerId> player_at(const Rehearsal& rehearsal, std::size_t tick, Vec2 point) {
  return nearest(rehearsal, 1.5 * radius_in(rehearsal), [&](PlayerId player) {
    return glm::distance(rehearsal.pose(player, tick).position, point);
  });
}

bool ball_at(const Rehearsal& rehearsal, std::size_t tick, Vec2 point) {
  const Ball& ball = rehearsal.ball(tick);
  if (tick > 0 && ball.holder) return false;
  return glm::distance(tick == 0 ? ball.lineup : Vec2(ball.position), point) < 0.6 * radius_in(rehearsal);
}

std::optional<PlayerId> line_at(const Rehearsal& rehearsal, Vec2 point) {
  return nearest(rehearsal, pen_reach,
                 [&](PlayerId player) { return gap_to_line(rehearsal, player, point); });
}

std::optional<PlayerId> sketcher_at(const Rehearsal& rehearsal, std::size_t tick, Vec2 point,
                                    std::optional<PlayerId> selected) {
  const std::vector<Assignment>& players = rehearsal.play().players;
  const std::optional<PlayerId> under = player_at(rehearsal, tick, point);
  if (selected && gap_to_line(rehearsal, *selected, point) < pen_reach &&
      (!under || players[*under].team != players[*selected].team)) {
    return selected;
  }
  if (under) return under;
  const std::optional<PlayerId> owner = line_at(rehearsal, point);
  return owner ? owner : selected;
}

std::optional<PlayerId> likely_player(const Rehearsal& rehearsal, std::size_t tick, const RuleType& type,
                                      std::optional<PlayerId> selected) {
  const Play& play = rehearsal.play();
  if (roster_of(play).has_board()) {
    const PassChain chain(play);
    return type.needs_ball && chain.last && (!selected || !chain.kicks.empty()) ? chain.last : selected;
  }
  const std::optional<PlayerId> holder = rehearsal.ball(tick).holder;
  if (!holder || !game_of(play).info.grammar->mates_only.contains(type.name)) return selected;
  return selected && std::ranges::count(play.ball.carriers, play.players[*selected].name) > 0 ? selected
                                                                                              : holder;
}

std::vector<Corner> corners_of(const Rehearsal& rehearsal, PlayerId player) {
  const std::vector<WrittenStep>& steps = rehearsal.play().players[player].steps;
  const std::vector<Polyline> courses = courses_of(rehearsal, player);
  std::vector<Corner> corners;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (!leader_of(steps[step]).settings.contains("path")) continue;
    for (std::size_t index = 1; index < courses[step].size(); ++index)
      corners.push_back({step, index, courses[step][index]});
  }
  return corners;
}

std::optional<Corner> corner_at(const Rehearsal& rehearsal, PlayerId player, Vec2 point) {
  const std::vector<Corner> corners = corners_of(rehearsal, player);
  const auto gap = [&](const Corner& corner) { return glm::distance(corner.at, point); };
  const auto best = std::ranges::min_element(corners, {}, gap);
  return best != corners.end() && gap(*best) < radius_in(rehearsal) ? std::optional(*best) : std::nullopt;
}

}  // namespace understudy
