#include "studies/clip.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "engine/engine.hpp"

namespace understudy {

Play first_match_clip(const TeamGame& game, const Side& a, const Side& b, const MatchOptions& options) {
  const long ticks_per_frame = std::max(std::lround(1 / usual_frame_rate / game.tick_seconds()), 1L);
  const double frame_rate = 1 / (static_cast<double>(ticks_per_frame) * game.tick_seconds());
  const auto written = [&](auto position) { return glm::round(position / game.unit() * 100.0) / 100.0; };

  World world = game.line_up(team_for(game, a), team_for(game, b), match_seed(options.seed, 0));
  Play play{.game = std::string(game.name()),
            .name = a.name + " v " + b.name,
            .seconds = std::min(options.minutes * 60, Play::most_seconds),
            .ball = {.at = written(Vec2(world.ball.position)), .frame_rate = frame_rate}};
  std::vector<std::vector<Vec2>> paths(world.players.size());
  for (const long last = std::lround(play.seconds / game.tick_seconds());; step(game, world)) {
    if (world.tick % ticks_per_frame == 0) {
      play.ball.track.push_back(written(world.ball.position));
      for (PlayerId id = 0; id < paths.size(); ++id) paths[id].push_back(written(world.players[id].position));
    }
    if (world.tick == last) break;
  }

  for (const Event& event : world.events)
    play.cues.push_back({event.name, std::round(event.time * 1000) / 1000});
  for (PlayerId id = 0; id < paths.size(); ++id) {
    const Player& player = world.players[id];
    const WrittenRule track{"track", {{"positions", paths[id]}, {"frame_rate", frame_rate}}};
    play.players.push_back({.name = player.name,
                            .team = player.team,
                            .role = player.role,
                            .at = paths[id].front() - play.ball.at,
                            .steps = {{track}}});
  }
  return play;
}

}  // namespace understudy
