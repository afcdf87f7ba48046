// Puts a play's tracks on one clock, with no gaps.
#include <algorithm>
#include <limits>

#include <glm/common.hpp>

#include "datasets/nfl/reading.hpp"

namespace understudy::nfl {
namespace {

constexpr std::int64_t max_gap = 10;

using Event = std::pair<std::int64_t, std::string>;

/// The snap that a person marked, or else the one that the tracking system detected.
const Event* snap_of(const RawPlay& raw) {
  for (const Event& event : raw.events) {
    if (is_one_of(event.second, {"ballsnap", "snapdirect", "snap"})) return &event;
  }
  for (const Event& event : raw.events) {
    if (is_one_of(event.second, {"autoeventballsnap"})) return &event;
  }
  return nullptr;
}

/// Sorts the fixes and drops repeats. False if two for one frame disagree.
bool tidy(std::vector<Fix>& fixes) {
  std::ranges::sort(fixes, {}, &Fix::frame);
  const auto repeats = std::ranges::unique(
      fixes, [](const Fix& a, const Fix& b) { return a.frame == b.frame && a.position == b.position; });
  fixes.erase(repeats.begin(), repeats.end());
  return std::ranges::adjacent_find(fixes, {}, &Fix::frame) == fixes.end();
}

/// Gives the track a fix at the snap from what came before it, so that nothing earlier is drawn toward
/// where the player went afterwards. Returns the last frame before the track ends or has a long gap.
std::optional<std::int64_t> pin_to_snap(std::vector<Fix>& fixes, std::int64_t snap) {
  auto fix = std::ranges::upper_bound(fixes, snap, {}, &Fix::frame);
  if (fix == fixes.begin()) return {};
  --fix;
  if (snap - fix->frame > max_gap) return {};
  if (fix->frame < snap) fix = fixes.insert(fix + 1, {snap, fix->position});
  while (fix + 1 != fixes.end() && (fix + 1)->frame - fix->frame <= max_gap + 1) ++fix;
  return fix->frame;
}

Trail trail_of(const std::vector<Fix>& fixes, std::int64_t first, std::int64_t last) {
  std::vector<Vec3> path;
  path.reserve(last - first + 1);
  auto next = fixes.begin();
  for (std::int64_t frame = first; frame <= last; ++frame) {
    while (next->frame < frame) ++next;
    if (next->frame == frame || next == fixes.begin()) {
      path.emplace_back(next->position, 0);
    } else {
      const Fix& before = *(next - 1);
      const double share =
          static_cast<double>(frame - before.frame) / static_cast<double>(next->frame - before.frame);
      path.emplace_back(glm::mix(before.position, next->position, share), 0);
    }
  }
  return {{{0, std::move(path)}}};
}

/// He keeps the last that was known. Empty if none is.
std::vector<Vec2> facing_of(const std::vector<Fix>& fixes, std::int64_t first, std::int64_t last) {
  auto next = std::ranges::find_if(fixes, [](const Fix& fix) { return fix.facing != Vec2{}; });
  if (next == fixes.end()) return {};
  std::vector<Vec2> facing;
  Vec2 known = next->facing;
  for (std::int64_t frame = first; frame <= last; ++frame) {
    for (; next != fixes.end() && next->frame <= frame; ++next) {
      if (next->facing != Vec2{}) known = next->facing;
    }
    facing.push_back(known);
  }
  return facing;
}

}  // namespace

Result<Tracking> fill_frames(RawPlay& raw) {
  const Event* snap = snap_of(raw);
  if (snap == nullptr) return Error{"no snap is marked"};
  if (raw.ball.fixes.empty()) return Error{"the ball is not tracked"};
  if (raw.players.empty()) return Error{"no player is tracked"};

  std::vector<RawTrack*> tracks{&raw.ball};
  for (auto& [id, track] : raw.players) tracks.push_back(&track);
  std::int64_t first = snap->first;
  std::int64_t last = std::numeric_limits<std::int64_t>::max();
  for (RawTrack* track : tracks) {
    if (!tidy(track->fixes))
      return Error{"one frame has two positions for a player; are the times or ids rounded?"};
    const bool ball = track == &raw.ball;
    const std::optional<std::int64_t> end = pin_to_snap(track->fixes, snap->first);
    if (!end) return Error{std::string(ball ? "the ball" : "a player") + " is not tracked at the snap"};
    if (!ball) first = std::min(first, track->fixes.front().frame);
    last = std::min(last, *end);
  }
  if (last == snap->first) return Error{"the tracking stops at the snap"};
  if (last - first > max_frames) return Error{"the tracking passes the limit of 10 minutes a play"};

  Tracking play{.name = "play " + raw.id,
                .frames = static_cast<std::size_t>(last - first + 1),
                .ball = trail_of(raw.ball.fixes, first, last),
                .id = raw.id,
                .game = raw.game,
                .labels = std::move(raw.labels)};
  for (auto& [id, track] : raw.players) {
    play.players.push_back(
        {.trail = trail_of(track.fixes, first, last), .id = id, .labels = std::move(track.labels)});
    play.players.back().facing = facing_of(track.fixes, first, last);
    if (track.last_seen) play.players.back().frames_seen = *track.last_seen - first + 1;
  }
  for (const Event& event : raw.events) {
    if (event.first < first || event.first > last) continue;
    play.events.push_back(
        {static_cast<std::size_t>(event.first - first), &event == snap ? "snap" : event.second});
  }
  return play;
}

}  // namespace understudy::nfl
