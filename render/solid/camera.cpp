#include "render/solid/camera.hpp"

namespace understudy {
namespace {

Vec2 play_at(const Tracking& match, double frame) {
  if (const Spell* ball = match.ball.spell_at(frame)) return ball->at(frame);
  Vec3 sum{};
  for (const TrackedPlayer& player : match.players) {
    const Spell* spell = player.trail.spell_at(frame);
    if (spell != nullptr && player.team == 0) sum += Vec3(Vec2(spell->at(frame)), 1);
  }
  return Vec2(sum) / std::max(sum.z, 1.0);
}

}  // namespace

Vec2 focus_of(const Tracking& match, double time, double over_seconds) {
  // On whole frames, so that a ball which leaps or is lost fades out of the mean.
  const double middle = time * match.frame_rate;
  const double reach = std::max(over_seconds * match.frame_rate, 1.5);
  Vec3 sum{};
  for (auto frame = static_cast<long>(std::ceil(middle - reach)); frame < middle + reach; ++frame) {
    sum += (1 - std::abs(frame - middle) / reach) *
           Vec3(play_at(match, std::clamp<double>(frame, 0, match.frames - 1)), 1);
  }
  return Vec2(sum) / sum.z;
}

Camera Camera::broadcast(const Tracking& match, const Scene& ground, double time) {
  const Box& field = ground.bounds;
  const Vec2 focus = focus_of(match, time);
  if (ground.upright) {
    const double across = std::lerp(field.centre().y, focus.y, 0.5);
    return {{focus.x - 23, across, 17}, {focus.x + 6, across, 0}, 0.72};
  }
  const double width = field.size().y;
  const Vec3 eye(std::lerp(field.centre().x, focus.x, 0.55), field.low.y - 0.35 * width, 0.3 * width);
  const Vec3 target(focus.x, std::lerp(field.centre().y, focus.y, 0.8), 0);
  return {eye, target, 2 * std::atan(std::min(11.0, 0.3 * width) / glm::distance(eye, target))};
}

Camera Camera::overhead(const Scene& ground, double aspect) {
  constexpr double view_angle = 0.6;
  const Box& field = ground.bounds;
  const Vec2 up = ground.upright ? Vec2(1, 0) : Vec2(0, 1);
  const double half = std::max(glm::dot(field.size(), up), glm::dot(field.size(), 1.0 - up) / aspect) / 2;
  return {{field.centre(), half / std::tan(view_angle / 2)}, {field.centre(), 0}, view_angle, 5, {up, 0}};
}

std::optional<Camera> Camera::eyes_of(const Tracking& match, std::size_t player, double time) {
  constexpr double eye_height = 1.68;
  const double frame = time * match.frame_rate;
  const Spell* spell = match.players[player].trail.spell_at(frame);
  if (spell == nullptr) return {};
  const auto after = [&](double seconds) { return Vec2(spell->at(frame + seconds * match.frame_rate)); };
  const Vec2 place = (after(-0.1) + after(0) + after(0.1)) / 3.0;
  // With the ball at his feet he looks where he is going.
  const Vec2 to_ball = match.ball.spells.empty() ? Vec2{} : focus_of(match, time, 0.6) - place;
  const Vec2 way =
      to_ball + 0.4 * (after(1) - after(-0.5)) + Vec2(match.players[player].team == 0 ? 0.3 : -0.3, 1e-3);
  return Camera{
      {place, eye_height}, {place + direction_of(way) * std::max(glm::length(way), 6.0), 0.5}, 1.0, 0.2};
}

}  // namespace understudy
