#include "games/football/tracked.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "engine/play/trace.hpp"
#include "engine/play/written.hpp"
#include "engine/rules/target.hpp"
#include "engine/rules/track.hpp"
#include "games/football/ball.hpp"
#include "games/football/body.hpp"
#include "games/football/state.hpp"

namespace understudy::football {
namespace {

/// Rules find their targets by name, so no two may be alike.
std::vector<std::string> distinct_names(const Tracking& play) {
  std::vector<std::string> names;
  for (const TrackedPlayer& player : play.players) {
    const std::string& given = player.name.empty() ? player.id : player.name;
    std::string name = given;
    for (int number = 2; name == Target::ball || std::ranges::count(names, name) > 0; ++number) {
      name = formatted("{} {}", given, number);
    }
    names.push_back(std::move(name));
  }
  return names;
}

template <class Vec>
std::vector<Vec> in_yards(std::vector<Vec> path) {
  for (Vec& position : path) position = rounded(position / yard);
  return path;
}

std::vector<Vec2> path_of(const TrackedPlayer& player) {
  return {player.trail.path().begin(), player.trail.path().end()};
}

void require_frame(const Tracking& play, std::size_t frame) {
  if (frame < play.frames) return;
  throw Refusal(formatted("play {} has {} frames, so none is number {}", play.id, play.frames, frame));
}

/// As in real tracking, a tackle is marked where the runner goes down, and not where he was met.
void mark_the_fall(Tracking& play, double spot) {
  const std::optional<std::size_t> met = play.frame_of("tackle");
  if (!met) return;
  const auto short_by = [&](std::size_t frame) { return std::abs(spot - play.ball.at(frame).x); };
  std::size_t down = *met;
  while (down + 1 < play.frames && short_by(down + 1) < short_by(down)) ++down;
  for (TrackedEvent& event : play.events) {
    if (event.frame >= *met) event.frame = std::max(event.frame, down);
  }
}

}  // namespace

World world_of(const Tracking& play, std::size_t first_frame) {
  require_frame(play, first_frame);
  const std::size_t lineup_frame = std::min(first_frame, play.frame_of("snap").value_or(first_frame));
  const std::vector<std::string> names = distinct_names(play);
  World world;
  for (const TrackedPlayer& tracked : play.players) {
    Track path(path_of(tracked), play.frame_rate, first_frame);
    Player player{.name = names[world.players.size()],
                  .role = tracked.role,
                  .team = tracked.team,
                  .position = path.position(0),
                  .velocity = path.velocity(0),
                  .heading = {tracked.team == 0 ? 1 : -1, 0},
                  .lineup = tracked.at(lineup_frame)};
    set_build(player, typical_build(tracked.role));
    player.mass = tracked.mass.value_or(player.mass);
    world.players.push_back(std::move(player));
    std::optional<Track<Vec2>> facing;
    if (!tracked.facing.empty()) {
      facing.emplace(tracked.facing, play.frame_rate, first_frame);
      world.players.back().heading = tracked.facing[first_frame];
    }
    world.orders.push_back(Orders::of(std::make_unique<TrackRule>(std::move(path), RuleStep{}, facing)));
  }
  world.ball.lineup = play.ball.at(lineup_frame);

  State state(play.players.size());
  state.ball_track.emplace(play.ball.path(), play.frame_rate, first_frame);
  for (const TrackedEvent& event : play.events) {
    const double time =
        (static_cast<double>(event.frame) - static_cast<double>(first_frame)) / play.frame_rate;
    (time < 0 ? world.events : state.upcoming).push_back({event.name, time});
  }
  world.game_state = std::move(state);
  follow_play(world, 0);
  return world;
}

Play play_of(const Tracking& tracked) {
  require_frame(tracked, 0);
  const Vec2 spot = rounded(Vec2(tracked.ball.at(0)) / yard);
  Play play{.name = tracked.id,
            .seconds = tracked.seconds(),
            .ball = {.at = spot, .track = in_yards(tracked.ball.path()), .frame_rate = tracked.frame_rate}};
  play.referee = !tracked.is_special();
  for (const TrackedEvent& event : tracked.events)
    play.cues.push_back({event.name, tracked.time_of(event.frame)});
  const std::vector<std::string> names = distinct_names(tracked);
  for (const TrackedPlayer& player : tracked.players) {
    WrittenRule rule{"track", {{"positions", in_yards(path_of(player))}, {"frame_rate", tracked.frame_rate}}};
    if (std::vector<Vec2> facing = player.facing; !facing.empty()) {
      for (Vec2& way : facing) way = glm::round(way * 100.0) / 100.0 + 0.0;
      rule.settings["facing"] = std::move(facing);
    }
    play.players.push_back({.name = names[play.players.size()],
                            .team = player.team,
                            .role = player.role,
                            .at = rounded((player.at(0) - spot * yard) / yard),
                            .steps = {{rule}}});
    if (player.mass) play.players.back().weight = std::round(*player.mass / kilograms_per_pound);
  }
  return play;
}

Tracking track(World world, double seconds) {
  Tracking play;
  for (const Player& player : world.players) {
    play.players.push_back({.name = player.name,
                            .role = player.role,
                            .team = player.team,
                            .id = player.name,
                            .club = player.team == 0 ? "offence" : "defence",
                            .position = player.role,
                            .mass = player.mass});
  }
  play.frames = static_cast<std::size_t>(std::max(0L, std::lround(seconds * play.frame_rate))) + 1;
  for (std::size_t frame = 0; frame < play.frames; ++frame) {
    if (frame > 0) run_for(game_named("football"), world, 1 / play.frame_rate);
    for (PlayerId id = 0; id < world.players.size(); ++id) {
      play.players[id].trail.add(frame, {world.players[id].position, 0});
      play.players[id].facing.push_back(world.players[id].heading);
    }
    play.ball.add(frame, world.ball.position);
    while (play.events.size() < world.events.size()) {
      play.events.push_back({frame, world.events[play.events.size()].name});
    }
  }
  if (const std::optional<Outcome>& outcome = state_of(world).outcome)
    mark_the_fall(play, world.ball.lineup.x + outcome->gained * metres_per_yard);
  return play;
}

}  // namespace understudy::football
