#include "sim/editing/course.hpp"

#include "sim/editing/written.hpp"

namespace understudy {

std::vector<Polyline> courses_of(const Rehearsal& rehearsal, PlayerId player) {
  const Play& play = rehearsal.play();
  const double unit = rehearsal.game().unit();
  std::vector<Polyline> courses{{place_of(play, player)}};
  for (const WrittenStep& step : play.players[player].steps) {
    Polyline& course = courses.back();
    const WrittenRule& rule = leader_of(step);
    if (const auto* path = setting_of<Polyline>(rule, "path")) {
      for (const Vec2 point : *path) course.push_back(course.front() + point * unit);
    } else if (const auto* positions = setting_of<Polyline>(rule, "positions")) {
      course.clear();
      for (const Vec2 position : *positions) course.push_back(position * unit);
    }
    const std::optional<std::size_t> ended = rehearsal.start_of(player, courses.size());
    const Vec2 end = course.size() == 1 && ended ? rehearsal.pose(player, *ended).position : course.back();
    courses.push_back({end});
  }
  return courses;
}

std::size_t next_corner(const Rehearsal& rehearsal, PlayerId player, std::size_t tick,
                        const Polyline& course) {
  constexpr double all_but_there = 0.25;
  constexpr double cutting = 3;
  std::size_t next = 1;
  for (std::size_t now = *rehearsal.start_of(player, rehearsal.pose(player, tick).step); now <= tick; ++now) {
    const Rehearsal::Pose& pose = rehearsal.pose(player, now);
    for (; next + 1 < course.size(); ++next) {
      const Vec2 in = direction_of(course[next] - course[next - 1]);
      const Vec2 out = direction_of(course[next + 1] - course[next]);
      const double left = glm::dot(course[next] - pose.position, in);
      const bool turned = left < cutting && glm::dot(pose.velocity, out - in) > 0;
      if (left > all_but_there && !turned) break;
    }
  }
  return next;
}

}  // namespace understudy
