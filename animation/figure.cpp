#include "animation/figure.hpp"

#include <algorithm>

#include "animation/stride.hpp"

namespace understudy::animation {
namespace {

constexpr long behind = long{Window::present} * Window::spacing;
constexpr long ahead = long{Window::size - 1} * Window::spacing - behind;
constexpr long run_up = 30;
constexpr double kick_seconds = Kick::strike / frame_rate;

double time_of(long frame) {
  return static_cast<double>(frame) / frame_rate;
}

/// 1 around the strike, and 0 at either end of the kick.
double kick_share(double since) {
  return 1 - glm::smoothstep(0.3 * kick_seconds, kick_seconds, std::abs(since));
}

}  // namespace

Figure::Figure(const Motion& motion, Cues cues) : motion_(&motion), cues_(std::move(cues)) {}

Pose Figure::pose_at(double time) {
  const auto frame = static_cast<long>(std::ceil(time * frame_rate - 1e-6));
  // From a whole second, so that stepping backwards does not change his stride on every step.
  if (course_.empty() || frame < frame_ || frame > frame_ + run_up) start_at(frame - frame % run_up - run_up);
  while (frame_ < frame) step();
  return Pose::of(blend(now_, before_, static_cast<double>(frame) - time * frame_rate));
}

void Figure::start_at(long frame) {
  course_.clear();
  for (long next = frame - behind; next <= frame + ahead; ++next) look_ahead(next);
  frame_ = frame;
  // So that a team does not march in step.
  phase_ = glm::fract(std::abs(course_.front().place.x + course_.front().place.y));
  const Vec2 place = course_[behind].place;
  feet_ = {Foot{place}, Foot{place}};
}

void Figure::look_ahead(long frame) {
  const double time = time_of(frame);
  Vec2 place{};
  for (int tap = -2; const double weight : {1, 4, 6, 4, 1})
    place += cues_.place(time + 0.1 * tap++) * (weight / 16);
  Vec2 way = (cues_.place(time + 0.45) - cues_.place(time - 0.15)) / 0.6;
  if (const std::optional<Vec2> interest = cues_.interest ? cues_.interest(time) : std::nullopt)
    way += no_longer_than(1, *interest - place) * (0.8 * (1 - glm::smoothstep(0.3, 1.3, glm::length(way))));
  if (const Cues::Strike* strike = strike_near(time + 0.15))
    way = glm::mix(no_longer_than(1, way), strike->way, kick_share(time + 0.15 - strike->time));
  if (cues_.facing) way = cues_.facing(time + 0.12);  // His turning lags by about this.
  const double wanted = std::atan2(way.y, way.x);
  const double angle = course_.empty() ? wanted : course_.back().angle;
  const double turn =
      std::clamp(0.2 * wrapped(wanted - angle), -0.22, 0.22) * std::min(1.0, 2 * glm::length(way));
  course_.push_back({place, angle + turn});
}

const Cues::Strike* Figure::strike_near(double time) const {
  const auto gap = [&](const Cues::Strike& strike) { return std::abs(strike.time - time); };
  const auto nearest = std::ranges::min_element(cues_.strikes, {}, gap);
  return nearest != cues_.strikes.end() && gap(*nearest) < kick_seconds ? &*nearest : nullptr;
}

void Figure::step() {
  course_.pop_front();
  look_ahead(++frame_ + ahead);
  Stride stride = motion_->stride(Window::of([&](int frames) { return course_[behind + frames]; }), phase_);
  phase_ = glm::fract(phase_ + stride.cadence / frame_rate);
  if (const Cues::Strike* strike = strike_near(time_of(frame_))) add_kick(*strike, stride);
  add_stance(stride);
  Joints joints = Pose::of(course_[behind].to_world(stride.joints)).joints();
  plant_feet(joints, stride);
  before_ = std::exchange(now_, joints);
}

/// He takes it for the last seconds, if he is standing still, and comes out of it over his first steps.
void Figure::add_stance(Stride& stride) const {
  constexpr double rising_seconds = 0.6;
  const double since = time_of(frame_) - cues_.stance_ends;
  if (cues_.stance.drop == 0 || since > rising_seconds) return;
  const double then = std::min(time_of(frame_), cues_.stance_ends - 0.1);
  const double speed = glm::distance(cues_.place(then), cues_.place(then - 0.4)) / 0.4;
  const double share = (1 - glm::smoothstep(0.0, rising_seconds, since)) *
                       (1 - glm::smoothstep(0.4, 1.0, cues_.stance_ends > 0.5 ? speed : 0));
  const double lined_up = glm::smoothstep(-3.0, -2.0, since);
  stride.joints = blend(stride.joints, joints_in(cues_.stance), lined_up * share);
}

void Figure::add_kick(const Cues::Strike& strike, Stride& stride) const {
  constexpr double longest_lunge = 0.7;
  static const std::vector<Kick> formula{procedural_kick()};
  const std::vector<Kick>& kicks = motion_->kicks.empty() ? formula : motion_->kicks;
  const Kick& kick = kicks[std::abs(std::lround(strike.time * frame_rate)) % kicks.size()];
  const long since =
      std::clamp<long>(frame_ - std::lround(strike.time * frame_rate), -Kick::strike, Kick::strike);
  const Root& then = course_[behind - since];
  const Vec3 ball = then.to_own(strike.ball);
  const std::size_t side = ball.y > 0.1 ? 0 : 1;
  const auto frame_of = [&](long offset) {
    return side == 0 ? mirrored(kick.frames[Kick::strike + offset]) : kick.frames[Kick::strike + offset];
  };
  // Tracking puts him only roughly at the ball, so he goes the rest of the way.
  const Vec2 lunge = no_longer_than(longest_lunge, Vec2(ball - frame_of(0)[on(side, toe)]) - Vec2(0.12, 0));
  Joints kicking = frame_of(since);
  for (Vec3& joint : kicking) joint += Vec3(lunge, 0);
  const double share = kick_share(time_of(since));
  stride.joints = blend(stride.joints, kicking, share);
  if (share < 0.5) return;
  stride.contact[side] = 0;
  stride.contact[1 - side] = kicking[on(1 - side, toe)].z < 0.06 ? 1 : 0;
}

void Figure::plant_feet(Joints& joints, const Stride& stride) {
  constexpr double clearance = 0.06;
  constexpr double uneasy = 0.22;  // Metres from where the gait has the foot.
  constexpr int hop_frames = 7;
  for (const std::size_t side : {0, 1}) {
    Foot& foot = feet_[side];
    const Vec3 wanted = joints[on(side, toe)];
    const auto in_reach = [&] {
      return glm::distance(Vec3(foot.place, toe_height), joints[on(side, hip)]) < 1.01;
    };
    const double strain = glm::distance(foot.place, Vec2(wanted));
    if (foot.planted && (!in_reach() || strain > (feet_[1 - side].planted ? uneasy : 2 * uneasy)))
      foot.hop = hop_frames;
    foot.planted = stride.contact[side] > 0.5 && foot.hop == 0 && in_reach() && strain < 2 * uneasy;
    foot.hop = std::max(0, foot.hop - 1);
    if (!foot.planted) foot.place = Vec2(wanted) + 0.75 * foot.offset;
    foot.offset = foot.place - Vec2(wanted);
    place_foot(joints, side, {foot.place, foot.planted ? toe_height : std::max(wanted.z, clearance)});
  }
}

}  // namespace understudy::animation
