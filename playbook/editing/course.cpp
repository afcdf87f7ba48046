#include "playbook/editing/course.hpp"

#include "engine/play/written.hpp"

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

}  // namespace understudy
