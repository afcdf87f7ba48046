#include "render/play_pictures.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "common/text.hpp"
#include "engine/engine.hpp"
#include "render/margins.hpp"

namespace understudy {
namespace {

constexpr double most_frames_a_second = 25;
constexpr std::size_t trail_frames = 20;
constexpr double event_shown_seconds = 1.5;
constexpr double least_aspect = 1.25;
constexpr double most_aspect = 2;
constexpr double room_around = 7;  // In players' radii.

Playback played_through(const Game& game, World world, Span span) {
  step_until(game, world, span.from);
  const double seconds = span.from + span.seconds - world.time;
  return {game, std::move(world), seconds};
}

/// Leaves out points closer than `gap` to the last, so that standing still makes no scribble.
std::vector<Vec2> thinned(std::span<const Vec2> path, double gap) {
  std::vector<Vec2> kept;
  for (const Vec2 point : path) {
    if (kept.empty() || glm::distance(point, kept.back()) >= gap) kept.push_back(point);
  }
  return kept;
}

/// The least box of a good shape around `action`, as far as the field reaches.
Box close_up(const Box& action, const Box& field) {
  const Vec2 size =
      glm::min(field.size(),
               glm::max(action.size(), Vec2(least_aspect * action.size().y, action.size().x / most_aspect)));
  const Vec2 low = glm::max(field.low, glm::min(action.centre() - size / 2.0, field.high - size));
  return {low, low + size};
}

}  // namespace

PlayPictures::PlayPictures(const Game& game, const World& world, Span span, std::string title,
                           std::vector<Ghost> ghosts)
    : game_(game),
      title_(std::move(title)),
      playback_(played_through(game, world, span)),
      ticks_per_frame_(std::lround(std::ceil(1 / most_frames_a_second / game.tick_seconds() - 1e-6))),
      frames_((playback_.last().tick - playback_.first().tick + ticks_per_frame_ - 1) / ticks_per_frame_ + 1),
      paths_(world.players.size() + 1),
      ghosts_(std::move(ghosts)),
      action_{playback_.first().ball.position, playback_.first().ball.position} {
  for (std::size_t frame = 0; frame < frames_; ++frame) {
    const World& now = seek(frame);
    for (std::size_t id = 0; id < paths_.size(); ++id) {
      paths_[id].push_back(id < now.players.size() ? now.players[id].position : Vec2(now.ball.position));
      action_ = action_.with(paths_[id].back());
    }
    for (const Ghost& ghost : ghosts_) action_ = action_.with(ghost.at(now.tick).position);
  }
}

long PlayPictures::tick_of(std::size_t frame) const {
  return playback_.first().tick + static_cast<long>(frame) * ticks_per_frame_;
}

const World& PlayPictures::seek(std::size_t frame) {
  return playback_.at(static_cast<double>(tick_of(frame)) * game_.tick_seconds());
}

Scene PlayPictures::field(const World& world, const Palette& palette) const {
  Scene scene = game_.artist().field_for(world, palette);
  // Where the window would follow the ball, this holds still: a GIF that pans is many times larger.
  if (game_.info.maps != nullptr) {
    scene.bounds = game_.artist().framing(world);
  } else if (game_.artist().framing(world).size() != scene.bounds.size()) {
    scene.bounds = close_up(action_.grown(room_around * game_.artist().player_radius()), scene.bounds);
  }
  game_.artist().mark(world, palette, scene);
  return scene;
}

Scene PlayPictures::paths(const Look& look) {
  const double radius = game_.artist().player_radius();
  const World& world = playback_.first();
  Scene scene = field(world, look.palette);
  for (std::size_t id = 0; id < paths_.size(); ++id) {
    const bool ball = id == world.players.size();
    if (ball && !game_.info.has_ball) continue;
    const Colour colour = ball ? look.palette.ball : look.palette.teams[world.players[id].team == 0 ? 0 : 1];
    scene.add_arrow({thinned(paths_[id], 0.8 * radius), {colour, (ball ? 0.17 : 0.22) * radius, ball}});
  }
  draw_ghosts(frames_ - 1, 0, look, scene);
  draw_players(game_, world, look, scene);
  label(formatted("{:.1f} to {:.1f} s", world.time, playback_.last().time), look.palette, scene);
  return scene;
}

Scene PlayPictures::moment(std::size_t frame, const Look& look) {
  const double radius = game_.artist().player_radius();
  const World& world = seek(frame);
  Scene scene = field(world, look.palette);
  for (const Shape& shape : plan) scene.add(shape);
  if (look.overlays) game_.artist().annotate(world, look.palette, scene);
  const std::size_t trail_from = frame - std::min(frame, trail_frames);
  const auto trail = std::span(paths_.back()).subspan(trail_from, frame - trail_from + 1);
  if (game_.info.has_ball)
    scene.add(Line{{trail.begin(), trail.end()}, {look.palette.ball.faded(0.35), 0.2 * radius}});
  draw_ghosts(frame, trail_from, look, scene);
  draw_players(game_, world, look, scene);

  std::string event;
  if (!world.events.empty() && world.time - world.events.back().time < event_shown_seconds) {
    event = world.events.back().name + "  ·  ";
    std::ranges::replace(event, '_', ' ');
  }
  label(formatted("{}{:.1f} s", event, world.time), look.palette, scene);
  return scene;
}

Animation PlayPictures::animation(const Look& look) {
  return {frames_, 1 / (static_cast<double>(ticks_per_frame_) * game_.tick_seconds()),
          [this, look](std::size_t frame) { return moment(frame, look); }};
}

void PlayPictures::draw_ghosts(std::size_t frame, std::size_t trail_from, const Look& look,
                               Scene& scene) const {
  const double radius = game_.artist().player_radius();
  const Colour colour = look.palette.highlight;
  Look ghostly{look.palette};
  ghostly.palette.teams = {colour, colour};
  for (const Ghost& ghost : ghosts_) {
    Line trail{{}, {colour.faded(0.7), 0.18 * radius}};
    for (std::size_t at = trail_from; at <= frame; ++at)
      trail.points.push_back(ghost.at(tick_of(at)).position);
    scene.add(std::move(trail));
    Player figure = ghost.at(tick_of(frame));
    scene.add(Line{{figure.position, paths_[ghost.player][frame]},
                   {look.palette.ink.faded(0.7), 0.1 * radius, true}});
    figure.name = figure.role = "G";
    draw_player(figure, radius, ghostly, scene);
  }
}

void PlayPictures::label(const std::string& detail, const Palette& palette, Scene& scene) const {
  add_heading(title_, detail, palette, scene);
  if (ghosts_.empty()) return;
  add_footnote("G is a ghost: where the policy would be. A thin dashed line joins him to the real player.",
               palette, scene);
}

}  // namespace understudy
