#include "games/football/samples.hpp"

#include <algorithm>
#include <array>

#include "core/archive.hpp"
#include "games/football/sensors.hpp"

namespace understudy::football {
namespace {

constexpr double look_ahead_seconds = 0.5;
constexpr double longest_episode_seconds = 5;
/// A learned player's velocity is always a little off. Samples that are off too show him how to get back.
constexpr double velocity_noise = 0.8;

Vec3 velocity_between(const Trail& trail, std::size_t from, std::size_t to, double frame_rate) {
  return to > from ? (trail.at(to) - trail.at(from)) * (frame_rate / static_cast<double>(to - from)) : Vec3{};
}

World world_at(const Tracking& play, std::size_t snap, std::size_t frame) {
  const std::size_t before = std::max<std::size_t>(frame, 1) - 1;
  World world;
  world.announce("snap");
  world.time = static_cast<double>(frame - snap) / play.frame_rate;
  world.ball.position = play.ball.at(frame);
  world.ball.velocity = velocity_between(play.ball, before, frame, play.frame_rate);
  world.ball.lineup = play.ball.at(snap);
  for (const TrackedPlayer& tracked : play.players) {
    world.players.push_back({.role = tracked.role,
                             .team = tracked.team,
                             .position = tracked.at(frame),
                             .velocity = velocity_between(tracked.trail, before, frame, play.frame_rate),
                             .lineup = tracked.at(snap)});
  }
  return world;
}

}  // namespace

std::size_t whistle_frame(const Tracking& play) {
  const std::size_t snap = play.start();
  constexpr std::array whistles{
      "tackle",    "out_of_bounds", "touchdown", "pass_outcome_incomplete", "qb_sack",
      "touchback", "qb_kneel",      "qb_spike",  "pass_outcome_touchdown",  "safety",
      "whistle"};
  for (const TrackedEvent& event : play.events) {
    if (event.frame > snap && std::ranges::count(whistles, event.name) > 0) return event.frame;
  }
  return play.frames;
}

std::vector<Episode> episodes_of(const Tracking& play,
                                 const std::function<bool(const TrackedPlayer&)>& wanted) {
  const std::optional<std::size_t> snap = play.frame_of("snap");
  if (!snap) return {};
  const std::size_t ahead = frames_in(play, look_ahead_seconds);
  const std::size_t end = std::min(whistle_frame(play), *snap + frames_in(play, longest_episode_seconds));
  std::vector<World> worlds;
  for (std::size_t frame = *snap; frame < end && frame + ahead + 1 < play.frames; ++frame) {
    worlds.push_back(world_at(play, *snap, frame));
  }

  std::vector<Episode> episodes;
  Situation situation(schema());
  for (PlayerId player = 0; player < play.players.size() && !worlds.empty(); ++player) {
    const TrackedPlayer& tracked = play.players[player];
    if (!wanted(tracked)) continue;
    Episode& episode =
        episodes.emplace_back(Episode{.id = play.id + "/" + tracked.id, .ending = Ending::truncated});
    episode.labels = {{"game", play.game},    {"play", play.id},      {"player", tracked.name},
                      {"team", tracked.club}, {"role", tracked.role}, {"position", tracked.position}};
    // Centred on the frame, because a simulated player's own velocity has no half-frame lag.
    const auto velocity_at = [&](std::size_t frame) {
      return Vec2(
          velocity_between(tracked.trail, std::max<std::size_t>(frame, 1) - 1, frame + 1, play.frame_rate));
    };
    Random random(crc32(episode.id));
    for (std::size_t frame = *snap; World& world : worlds) {
      if (frame + ahead + 1 >= tracked.frames_seen.value_or(play.frames)) break;
      const Vec2 velocity = velocity_at(frame) + velocity_noise * Vec2{random.normal(), random.normal()};
      const Vec2 as_others_see_it = std::exchange(world.players[player].velocity, velocity);
      sense(world, player, situation);
      world.players[player].velocity = as_others_see_it;
      const glm::vec2 acceleration =
          (velocity_at(frame + ahead) - velocity) * (play.frame_rate / static_cast<double>(ahead));
      episode.samples.push_back({world.time, situation.values(), {acceleration.x, acceleration.y}});
      ++frame;
    }
    if (episode.samples.empty()) episodes.pop_back();
  }
  return episodes;
}

}  // namespace understudy::football
