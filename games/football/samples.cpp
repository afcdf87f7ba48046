#include "games/football/samples.hpp"

#include <algorithm>
#include <array>

#include "engine/engine.hpp"
#include "games/football/sensors.hpp"
#include "games/football/tracked.hpp"

namespace understudy::football {
namespace {

constexpr double sample_seconds = 0.2;
/// The rest of a long run is only a chase.
constexpr double longest_episode_seconds = 10;

/// Centred on the frame, because a simulated player's own velocity has no half-frame lag.
Vec2 velocity_at(const TrackedPlayer& player, std::size_t frame, double frame_rate) {
  const std::size_t before = std::max<std::size_t>(frame, 1) - 1;
  return (player.at(frame + 1) - player.at(before)) * (frame_rate / static_cast<double>(frame + 1 - before));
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
  const std::size_t stride = frames_in(play, sample_seconds);
  const std::size_t end = std::min(whistle_frame(play), *snap + frames_in(play, longest_episode_seconds));
  std::vector<Episode> episodes(play.players.size());
  const Game& game = game_named("football");
  World world = world_of(play, *snap);
  Situation situation(schema());
  for (std::size_t frame = *snap; frame < end; frame += stride) {
    const double time = play.time_of(frame - *snap);
    step_until(game, world, time);
    for (PlayerId id = 0; id < play.players.size(); ++id) {
      const TrackedPlayer& tracked = play.players[id];
      if (frame + stride + 1 >= tracked.frames_seen.value_or(play.frames) || !wanted(tracked)) continue;
      const Vec2 velocity = velocity_at(tracked, frame, play.frame_rate);
      const Vec2 as_others_see_it = std::exchange(world.players[id].velocity, velocity);
      sense(world, id, situation);
      world.players[id].velocity = as_others_see_it;
      const glm::vec2 acceleration =
          (velocity_at(tracked, frame + stride, play.frame_rate) - velocity) / play.time_of(stride);
      episodes[id].samples.push_back({time, situation.values(), {acceleration.x, acceleration.y}});
    }
  }
  for (PlayerId id = 0; id < play.players.size(); ++id) {
    const TrackedPlayer& tracked = play.players[id];
    episodes[id].id = play.id + "/" + tracked.id;
    episodes[id].ending = Ending::truncated;
    episodes[id].labels = {{"game", play.game},    {"play", play.id},      {"player", tracked.name},
                           {"team", tracked.club}, {"role", tracked.role}, {"position", tracked.position}};
  }
  std::erase_if(episodes, [](const Episode& episode) { return episode.samples.empty(); });
  return episodes;
}

}  // namespace understudy::football
