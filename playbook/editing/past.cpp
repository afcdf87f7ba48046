#include "playbook/editing/past.hpp"

#include <algorithm>

#include "engine/play/written.hpp"

namespace understudy {
namespace {

double tick_rate(const Play& play) {
  return rounded(1 / game_of(play).tick_seconds());
}

double frame_rate_of(const WrittenRule& track) {
  const auto* rate = setting_of<double>(track, "frame_rate");
  return rate != nullptr ? *rate : usual_frame_rate;
}

WrittenRule track_of(const Play& play, std::span<const Vec2> path) {
  Polyline positions;
  for (const Vec2 position : path) positions.push_back(rounded(position / game_of(play).unit()));
  return {"track", {{"positions", std::move(positions)}, {"frame_rate", tick_rate(play)}}};
}

/// The track of a step that he played along `path`.
WrittenRule traced(const Play& play, WrittenStep step, std::span<const Vec2> path, bool as_played) {
  WrittenRule track = track_of(play, path);
  if (WrittenRule& old = leader_of(step); old.type == "track") {
    if (!as_played) {
      if (const auto* was = setting_of<WrittenStep>(old, "was")) track.settings["was"] = *was;
      return track;
    }
    const double seconds = static_cast<double>(path.size() - 1) / tick_rate(play);
    auto& positions = std::get<Polyline>(old.settings["positions"]);
    const auto frames = static_cast<std::size_t>(std::ceil(seconds * frame_rate_of(old) - 1e-6)) + 1;
    positions.resize(std::min(positions.size(), frames));
    if (frame_rate_of(old) == tick_rate(play)) return old;
  }
  track.settings["was"] = std::move(step);
  return track;
}

/// What is left of the step that he is on, if he goes on from `here`. Nothing if he has done it all.
std::optional<WrittenStep> rest_of_step(const Rehearsal& rehearsal, PlayerId player, std::size_t tick,
                                        Vec2 here) {
  const Play& play = rehearsal.play();
  const std::size_t index = rehearsal.pose(player, tick).step;
  const std::size_t began = *rehearsal.start_of(player, index);
  const bool moved = here != rehearsal.pose(player, tick).position;
  WrittenStep step = play.players[player].steps[index];
  WrittenRule& rule = leader_of(step);
  if (const auto* seconds = setting_of<double>(rule, "seconds")) {
    rule.settings["seconds"] = rounded(std::max(0.0, *seconds - rehearsal.time_of(tick - began)));
  }
  if (rule.settings.contains("path")) {
    const Polyline course = courses_of(rehearsal, player)[index];
    Polyline rest(course.end() - static_cast<std::ptrdiff_t>(rehearsal.pose(player, tick).corners_ahead) - 2,
                  course.end());
    // Put further on, he does not come back for the corners that he has missed.
    rest = part_of(rest, moved ? foot_of(here, rest).along : 0, length_of(rest));
    if (rest.size() == 1) rest.push_back(course.back());
    rest.front() = here;
    rule.settings["path"] = path_for(play, rest);
  } else if (rule.type == "track") {
    const std::size_t end = rehearsal.start_of(player, index + 1).value_or(rehearsal.last_tick());
    if (end == tick) return std::nullopt;
    Polyline rest = rehearsal.path(player, tick, end);
    const Vec2 shift = here - rest.front();
    for (Vec2& position : rest) position += shift;
    rule = track_of(play, rest);
  }
  return step;
}

}  // namespace

std::vector<WrittenStep> Split::joined() const {
  std::vector<WrittenStep> steps = past;
  steps.insert(steps.end(), future.begin(), future.end());
  return steps;
}

Split split_at(const Rehearsal& rehearsal, PlayerId player, std::size_t tick) {
  return split_along(rehearsal, player, rehearsal.path(player, 0, tick));
}

Split split_along(const Rehearsal& rehearsal, PlayerId player, const Polyline& path) {
  const Play& play = rehearsal.play();
  const std::vector<WrittenStep>& steps = play.players[player].steps;
  const std::size_t tick = path.size() - 1;
  const std::size_t current = rehearsal.pose(player, tick).step;
  // With no steps left he does just as he does when he waits.
  static const WrittenStep standing_by{{"wait"}};
  Split split;
  for (std::size_t index = 0; index <= current; ++index) {
    const std::size_t from = *rehearsal.start_of(player, index);
    const std::size_t to = index < current ? *rehearsal.start_of(player, index + 1) : tick;
    if (to == from) {
      if (index < current) split.past.push_back(steps[index]);
      continue;
    }
    const auto stretch = std::span(path).subspan(from, to - from + 1);
    const bool as_played = std::ranges::equal(stretch, rehearsal.path(player, from, to));
    split.past.push_back(
        {traced(play, index < steps.size() ? steps[index] : standing_by, stretch, as_played)});
  }
  if (current == steps.size()) return split;

  split.future.assign(steps.begin() + static_cast<std::ptrdiff_t>(current) + 1, steps.end());
  const Vec2 shift = path.back() - rehearsal.pose(player, tick).position;
  for (WrittenStep& step : split.future) shift_tracks(step, shift / rehearsal.game().unit());
  if (std::optional<WrittenStep> rest = rest_of_step(rehearsal, player, tick, path.back())) {
    split.future.insert(split.future.begin(), *std::move(rest));
  }
  return split;
}

}  // namespace understudy
