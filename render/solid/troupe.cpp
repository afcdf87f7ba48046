#include "render/solid/troupe.hpp"

namespace understudy {
namespace {

using animation::Cues;

/// Nothing for a header, a throw-in, or a kick of which the tracking shows no sign.
std::optional<Cues::Strike> strike_of(const Tracking& match, const Spell& kicker, std::size_t frame) {
  const Spell* ball = match.ball.spell_at(frame);
  if (ball == nullptr || frame < kicker.first || frame >= kicker.end()) return {};
  const Vec3 from = ball->at(frame);
  const Vec2 way = direction_of(ball->at(frame + 0.3 * match.frame_rate) - from);
  const Vec2 inside = match.pitch / 2.0 - glm::abs(Vec2(from));
  const bool thrown_in = inside.y < 0.2 && inside.x > 2;
  if (from.z > 1 || thrown_in || way == Vec2{} || glm::distance(from, kicker.at(frame)) > 3) return {};
  return Cues::Strike{match.time_of(frame), from, way};
}

Cues cues_for(const Tracking& match, std::size_t player, const Spell& spell) {
  Cues cues;
  // Beyond the spell he goes on as he was going, so that a clip does not open with everyone setting off.
  cues.place = [&spell, rate = match.frame_rate](double time) {
    const double edge = std::clamp<double>(time * rate, spell.first, spell.end() - 1);
    return Vec2(2.0 * spell.at(edge) - spell.at(2 * edge - time * rate));
  };
  cues.interest = [&match](double time) -> std::optional<Vec2> {
    const double frame = std::max(time, 0.0) * match.frame_rate;
    const Spell* ball = match.ball.spell_at(frame);
    return ball != nullptr ? std::optional<Vec2>(ball->at(frame)) : std::nullopt;
  };
  const TrackedPlayer& who = match.players[player];
  if (!who.facing.empty()) {
    cues.facing = [&who, rate = match.frame_rate](double time) {
      return who.facing[std::clamp(std::lround(time * rate), 0L, std::ssize(who.facing) - 1)];
    };
  }
  // In the order of TrackedPlayer::Stance.
  constexpr std::array<animation::Stance, 4> stances{{{}, {0.1, 0.45}, {0.26, 0.8}, {0.36, 1.55, true}}};
  if (const std::optional<std::size_t> snap = match.frame_of("snap")) {
    cues.stance = stances[static_cast<std::size_t>(who.stance)];
    cues.stance_ends = match.time_of(*snap);
  }
  for (const TrackedEvent& event : match.events) {
    if (!event.kick || event.player != player) continue;
    if (const auto strike = strike_of(match, spell, event.frame)) cues.strikes.push_back(*strike);
  }
  return cues;
}

}  // namespace

Troupe::Troupe(std::shared_ptr<const Tracking> match, std::shared_ptr<const animation::Motion> motion)
    : match_(std::move(match)), motion_(std::move(motion)), parts_(match_->players.size()) {}

std::optional<animation::Pose> Troupe::pose(std::size_t player, double time) {
  const Spell* spell = match_->players[player].trail.spell_at(time * match_->frame_rate);
  if (spell == nullptr) return {};
  Part& part = parts_[player];
  if (std::exchange(part.spell, spell) != spell)
    part.figure.emplace(*motion_, cues_for(*match_, player, *spell));
  return part.figure->pose_at(time);
}

std::optional<Vec3> Troupe::ball(double time) const {
  constexpr double at_rest = 0.14;
  const Spell* spell = match_->ball.spell_at(time * match_->frame_rate);
  if (spell == nullptr) return {};
  const Vec3 place = spell->at(time * match_->frame_rate);
  return Vec3(Vec2(place), std::max(place.z, at_rest));
}

std::string label_of(const Tracking& match, const TrackedEvent& event) {
  return event.player ? event.name + ", " + match.players[*event.player].name : event.name;
}

}  // namespace understudy
