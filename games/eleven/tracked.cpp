#include "games/eleven/tracked.hpp"

#include "engine/rules/track.hpp"
#include "games/eleven/state.hpp"

namespace understudy::eleven {
namespace {

constexpr int remembered_seconds = 60;

/// Over the last fifth of a second, since one frame's is mostly noise.
Vec3 velocity_at(const Spell& spell, double frame, double frame_rate) {
  const double before = std::max(frame - 0.2 * frame_rate, static_cast<double>(spell.first));
  return before < frame ? (spell.at(frame) - spell.at(before)) * (frame_rate / (frame - before)) : Vec3{};
}

}  // namespace

World snapshot(const Tracking& match, std::size_t frame, std::vector<Vec2> stations) {
  World world;
  world.game_state =
      State{.pitch = match.pitch, .stations = std::move(stations), .ball_tracked = match.has_ball()};
  for (const TrackedPlayer& tracked : match.players) {
    Player& player =
        world.players.emplace_back(Player{.name = tracked.name, .role = tracked.role, .team = tracked.team});
    const Spell* spell = tracked.trail.spell_at(frame);
    player.lost = spell == nullptr;
    if (player.lost) continue;
    player.position = spell->at(frame);
    player.velocity = velocity_at(*spell, frame, match.frame_rate);
    player.heading = direction_of(player.velocity);
  }
  world.ball.position = match.ball.at(frame);
  if (const Spell* spell = match.ball.spell_at(frame))
    world.ball.velocity = velocity_at(*spell, frame, match.frame_rate);
  return world;
}

std::vector<Vec2> stations_at(const Tracking& match, std::size_t frame) {
  std::vector<Vec2> stations(match.players.size());
  std::vector<double> counts(stations.size());
  for (int ago = 0; ago < remembered_seconds && match.frames_in(ago) <= frame; ++ago) {
    const World world = snapshot(match, frame - match.frames_in(ago), {});
    for (PlayerId id = 0; id < stations.size(); ++id) {
      const Player& player = world.players[id];
      if (player.lost) continue;
      stations[id] +=
          (player.position - Bunch::of(world, player.team, id).position - stations[id]) / ++counts[id];
    }
  }
  return stations;
}

World world_of(const Tracking& match, std::size_t frame, double seconds) {
  World world = snapshot(match, frame, stations_at(match, frame));
  const std::size_t last = frame + match.frames_in(seconds) + 1;
  for (const TrackedPlayer& tracked : match.players) {
    std::vector<Vec2> path;
    for (std::size_t next = frame; next <= last; ++next) path.emplace_back(tracked.trail.at(next));
    world.orders.push_back(Orders::of(std::make_unique<TrackRule>(Track(std::move(path), match.frame_rate))));
  }
  std::vector<Vec3> path;
  std::vector<double> seen;
  for (std::size_t next = frame; next <= last; ++next) {
    path.push_back(match.ball.at(next));
    seen.push_back(match.ball.spell_at(std::min(next, match.frames - 1)) != nullptr ? 1 : 0);
  }
  state_of(world).ball_track.emplace(std::move(path), match.frame_rate);
  state_of(world).ball_seen.emplace(std::move(seen), match.frame_rate);
  return world;
}

}  // namespace understudy::eleven
