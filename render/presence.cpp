#include "render/presence.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "engine/play/trace.hpp"
#include "render/anchor_map.hpp"
#include "render/heat_map.hpp"

namespace understudy {
namespace {

constexpr double seconds_between_looks = 0.1;
constexpr std::size_t columns = 64;

Box box_around(const std::vector<Vec2>& points) {
  Box box{points.front(), points.front()};
  for (const Vec2 point : points) box = box.with(point);
  return box;
}

}  // namespace

void Presence::add(const World& world, Vec2 point) {
  points_.push_back(point);
  starts_.push_back(world.ball.lineup.x);
}

void Presence::add(const Game& game, World world, Span span, int team) {
  game_ = &game;
  team_ = team;
  for (run_for(game, world, span.from); world.time <= span.from + span.seconds + game.tick_seconds() / 2;
       run_for(game, world, std::max(seconds_between_looks, game.tick_seconds()))) {
    if (of_ == Of::ball) add(world, world.ball.position);
    for (const Player& player : world.players) {
      if (of_ == Of::players && player.team == team) add(world, player.position);
    }
  }
}

void Presence::add(const Recording& recording) {
  const Schema& schema = recording.schema;
  game_ = game_with(schema, recording.labels);
  const Sensor* place = schema.sensor(of_ == Of::ball ? "ball" : schema.spec().origin);
  if (game_ == nullptr && (place == nullptr || !place->anchor)) {
    throw Refusal(of_ == Of::ball
                      ? "its schema has no anchor named 'ball', so the ball has no heat map"
                      : "its schema names no 'origin', the anchor that is the agent's position, so "
                        "there is nowhere to draw a heat map");
  }
  for (const Episode& episode : recording.episodes) {
    for (const Sample& sample : episode.samples) {
      if (game_ == nullptr) {
        const ValueView at = place->in(sample.situation);
        if (!std::isnan(at[0])) points_.emplace_back(at[0], at[1]);
        continue;
      }
      const World world = glimpse_of(*game_, schema, sample);
      team_ = world.players[0].team;
      add(world, of_ == Of::ball ? Vec2(world.ball.position) : world.players[0].position);
    }
  }
}

Scene Presence::picture(std::string_view title, const Palette& palette) const {
  if (points_.empty()) throw Refusal("it holds no position to draw a heat map of");
  std::vector<Vec2> points = points_;
  Scene scene = game_ == nullptr ? grid_around(box_around(points), palette) : game_->artist().field(palette);
  std::string note;
  if (game_ != nullptr) {
    World start;
    start.ball.lineup = {starts_.front(), 0};
    // Plays that begin in different places would smear into one band.
    if (std::ranges::max(starts_) - std::ranges::min(starts_) > scene.bounds.size().x / 10) {
      start.ball.lineup = scene.bounds.centre();
      for (std::size_t at = 0; at < points.size(); ++at) points[at].x += start.ball.lineup.x - starts_[at];
      note = "Every play is moved to start at midfield";
    }
    start.ball.position = {start.ball.lineup, 0};
    const Box framing = game_->artist().framing(start);
    const Box used = box_around(points);
    scene.bounds.low.x = std::max(scene.bounds.low.x, std::min(framing.low.x, used.low.x));
    scene.bounds.high.x = std::min(scene.bounds.high.x, std::max(framing.high.x, used.high.x));
    game_->artist().mark(start, palette, scene);
  }
  const Ramp ramp = density_ramp(palette.teams[of_ == Of::ball || team_ == 0 ? 0 : 1], palette);
  draw_heat_map(density_of(points, scene.bounds, columns), ramp, scene);
  add_heading(title, counted(points.size(), "position"), palette, scene);
  add_legend({of_ == Of::ball ? "The ball was here" : "Players were here", ramp, "seldom", "most", note},
             palette, scene);
  return scene;
}

}  // namespace understudy
