#include "sim/football/tracked.hpp"

#include <algorithm>
#include <format>

#include "datasets/refusal.hpp"
#include "sim/football/ball.hpp"
#include "sim/football/body.hpp"
#include "sim/football/state.hpp"
#include "sim/rules/target.hpp"
#include "sim/rules/track.hpp"

namespace understudy::football {
namespace {

/// Rules find their targets by name, so no two may be alike.
std::vector<std::string> distinct_names(const TrackedPlay& play) {
  std::vector<std::string> names;
  for (const TrackedPlayer& player : play.players) {
    const std::string& given = player.name.empty() ? player.id : player.name;
    std::string name = given;
    for (int number = 2; name == Target::ball || std::ranges::count(names, name) > 0; ++number) {
      name = std::format("{} {}", given, number);
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace

World world_of(const TrackedPlay& play, std::size_t first_frame) {
  if (first_frame >= play.frames()) {
    throw Refusal(
        std::format("play {} has {} frames, so none is number {}", play.id, play.frames(), first_frame));
  }
  const std::size_t lineup_frame = std::min(first_frame, play.frame_of("snap").value_or(first_frame));
  const std::vector<std::string> names = distinct_names(play);
  World world;
  for (const TrackedPlayer& tracked : play.players) {
    Track track(tracked.path, play.frame_rate, first_frame);
    Player player{.name = names[world.players.size()],
                  .role = tracked.role,
                  .team = tracked.team,
                  .position = track.position(0),
                  .velocity = track.velocity(0),
                  .heading = {tracked.team == 0 ? 1 : -1, 0},
                  .lineup = tracked.path[lineup_frame]};
    Body::typical_of(tracked.role).give_to(player);
    player.mass = tracked.mass.value_or(player.mass);
    world.players.push_back(std::move(player));
    world.orders.push_back(Orders::of(std::make_unique<TrackRule>(std::move(track))));
  }
  world.ball.lineup = play.ball[lineup_frame];

  State state{.ball_track = Track(play.ball, play.frame_rate, first_frame)};
  for (const TrackedEvent& event : play.events) {
    const double time =
        (static_cast<double>(event.frame) - static_cast<double>(first_frame)) / play.frame_rate;
    (time < 0 ? world.events : state.upcoming).push_back({event.name, time});
  }
  world.game_state = std::move(state);
  follow_play(world, 0);
  return world;
}

}  // namespace understudy::football
