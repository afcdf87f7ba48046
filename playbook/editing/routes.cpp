#include "playbook/editing/routes.hpp"

#include <algorithm>

#include "engine/play/written.hpp"
#include "playbook/editing/past.hpp"
#include "playbook/editing/segments.hpp"

namespace understudy {
namespace {

bool is_track(const WrittenStep& step) {
  return leader_of(step).type == "track";
}

bool is_line(const WrittenStep& step) {
  return is_track(step) || leader_of(step).type == "route";
}

/// A place on one of his lines.
struct Join {
  std::size_t step = 0;
  double along = 0;
};

/// Redraws the lines among one player's steps, from step `first` on.
class Splicer {
 public:
  Splicer(const Rehearsal& rehearsal, PlayerId player, std::size_t first)
      : play_(rehearsal.play()),
        steps_(play_.players[player].steps),
        courses_(courses_of(rehearsal, player)),
        first_(std::find_if(steps_.begin() + static_cast<std::ptrdiff_t>(first), steps_.end(), is_line) -
               steps_.begin()) {}

  std::vector<WrittenStep> spliced(const Polyline& stroke) const {
    const bool on_him = glm::distance(stroke.front(), courses_[first_].front()) < pen_reach;
    const Join start = on_him ? Join{first_} : join_at(stroke.front(), {first_}).value_or(Join{first_});
    const std::optional<Join> end = join_at(stroke.back(), {start.step, start.along + 2 * pen_reach});

    std::vector<WrittenStep> steps(steps_.begin(), steps_.begin() + static_cast<std::ptrdiff_t>(start.step));
    Polyline line = part_of(courses_[start.step], 0, start.along);
    WrittenStep route = steps_[start.step];
    if (is_track(route)) {
      const std::size_t frame = frame_leaving(courses_[start.step], line.back());
      std::get<Polyline>(leader_of(route).settings["positions"]).resize(frame + 1);
      if (frame > 0) steps.push_back(route);
      line = {courses_[start.step][frame]};
      route = {{"route"}};
    }
    follow(line, cleaned_from(line.back(), stroke));
    if (end) {
      const Polyline& course = courses_[end->step];
      const Polyline tail = part_of(course, end->along, length_of(course));
      line.back() = tail.front();
      follow(line, is_track(steps_[end->step]) ? cleaned(tail) : tail);
    }
    leader_of(route).settings["path"] = path_for(play_, line);
    steps.push_back(std::move(route));

    for (std::size_t later = (end ? end->step : start.step) + 1; later < steps_.size(); ++later) {
      if (!end && is_line(steps_[later])) continue;
      // He is no longer on the clock that a later track kept to.
      const auto as_route = [&] {
        return WrittenRule{"route", {{"path", path_for(play_, cleaned(courses_[later]))}}};
      };
      steps.push_back(is_track(steps_[later]) ? WrittenStep{as_route()} : steps_[later]);
    }
    return steps;
  }

 private:
  static void follow(Polyline& line, const Polyline& more) {
    line.insert(line.end(), more.begin() + 1, more.end());
  }

  /// If he stood about there, the frame on which he set off.
  static std::size_t frame_leaving(const Polyline& track, Vec2 point) {
    constexpr double shuffling = 0.3;
    const auto gap = [&](Vec2 position) { return glm::distance(position, point); };
    std::size_t frame = std::ranges::min_element(track, {}, gap) - track.begin();
    while (frame + 1 < track.size() && gap(track[frame + 1]) < shuffling) ++frame;
    return frame;
  }

  std::optional<Join> join_at(Vec2 point, Join from) const {
    std::optional<Join> best;
    double nearest = pen_reach;
    for (std::size_t step = from.step; step < steps_.size(); ++step) {
      const double earliest = step == from.step ? from.along : 0;
      if (!is_line(steps_[step]) || earliest > length_of(courses_[step])) continue;
      const Foot foot = foot_of(point, courses_[step], earliest);
      if (foot.distance >= nearest) continue;
      nearest = foot.distance;
      best = {step, foot.along};
    }
    return best;
  }

  const Play& play_;
  const std::vector<WrittenStep>& steps_;
  std::vector<Polyline> courses_;
  std::size_t first_;
};

/// Whether the stroke sets off from where a later step, such as a block, leaves him.
bool goes_on(const Rehearsal& rehearsal, const Slot& slot, Vec2 from) {
  if (slot.tick > 0 || is_line(rehearsal.play().players[slot.player].steps.back())) return false;
  return why_not(rehearsal, slot, rule_type("route")).empty() &&
         glm::distance(courses_of(rehearsal, slot.player).back().front(), from) < pen_reach;
}

}  // namespace

bool redraws(const Rehearsal& rehearsal, const Slot& slot) {
  const std::vector<WrittenStep>& steps = rehearsal.play().players[slot.player].steps;
  if (slot.tick == 0) return slot.order == Slot::Order::then && std::ranges::any_of(steps, is_line);
  const std::size_t current = rehearsal.pose(slot.player, slot.tick).step;
  return current < steps.size() && is_line(steps[current]) && slot.tick < rehearsal.last_tick();
}

Play with_route(const Rehearsal& rehearsal, const Slot& slot, const Polyline& stroke) {
  if (!redraws(rehearsal, slot) || goes_on(rehearsal, slot, stroke.front())) {
    return with_rule(rehearsal, slot, {"route"}, stroke);
  }
  Play play = rehearsal.play();
  std::vector<WrittenStep>& steps = play.players[slot.player].steps;
  if (slot.tick == 0) {
    steps = Splicer(rehearsal, slot.player, 0).spliced(stroke);
  } else {
    const Split split = split_at(rehearsal, slot.player, slot.tick);
    steps = split.joined();
    steps = Splicer(rehearsal.of(play), slot.player, split.past.size()).spliced(stroke);
  }
  return play;
}

Play with_corner(const Rehearsal& rehearsal, PlayerId player, std::size_t step, std::size_t corner, Vec2 to) {
  Play play = rehearsal.play();
  Polyline line = courses_of(rehearsal, player)[step];
  line[corner] = to;
  leader_of(play.players[player].steps[step]).settings["path"] = path_for(play, line);
  return play;
}

}  // namespace understudy
