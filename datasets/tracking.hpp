#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "common/geometry.hpp"
#include "core/episode.hpp"

namespace understudy {

enum class Sport : std::uint8_t { american_football, soccer };

/// A position for each frame of a stretch in which someone, or the ball, was followed without a break.
struct Spell {
  std::size_t first = 0;
  std::vector<Vec3> path;

  std::size_t end() const { return first + path.size(); }

  /// Outside the spell, where it begins or ends.
  Vec3 at(double frame) const {
    const double along =
        std::clamp(frame - static_cast<double>(first), 0.0, static_cast<double>(path.size() - 1));
    const auto before = static_cast<std::size_t>(along);
    return path[before] +
           (along - std::floor(along)) * (path[std::min(before + 1, path.size() - 1)] - path[before]);
  }
};

/// Some of a match's frames.
struct FrameSet {
  std::vector<std::size_t> frames;  ///< In order.

  bool any_from(double first, double last) const {
    const auto next = std::ranges::lower_bound(frames, std::floor(first), {},
                                               [](std::size_t frame) { return static_cast<double>(frame); });
    return next != frames.end() && static_cast<double>(*next) <= std::ceil(last);
  }
};

struct Trail {
  std::vector<Spell> spells;  ///< In order.
  FrameSet guessed;  ///< Out of sight, where the vendor has estimated the position or we have filled a gap.

  /// Null while he is off the field or unseen.
  const Spell* spell_at(double frame) const {
    const auto spell = std::ranges::partition_point(
        spells, [&](const Spell& each) { return static_cast<double>(each.end()) <= frame; });
    return spell != spells.end() && static_cast<double>(spell->first) <= frame ? &*spell : nullptr;
  }

  /// Where he is on the frame, or was last seen.
  Vec3 at(std::size_t frame) const {
    const auto next = std::ranges::upper_bound(spells, frame, {}, &Spell::first);
    return next == spells.begin() ? Vec3{} : std::prev(next)->at(static_cast<double>(frame));
  }
  /// Of one who is followed throughout.
  const std::vector<Vec3>& path() const { return spells.front().path; }
  std::vector<Vec3>& path() { return spells.front().path; }

  /// Frames must come in order. One that does not follow the last begins a new spell.
  void add(std::size_t frame, Vec3 position) {
    if (spells.empty() || spells.back().end() != frame) spells.push_back({frame});
    spells.back().path.push_back(position);
  }
};

struct TrackedPlayer {
  /// How he waits for the snap.
  enum class Stance : std::uint8_t { upright, ready, crouched, three_point };

  std::string name;
  std::string number;  ///< On his shirt, if the source says.
  /// In soccer GK, DF, MF or FW. In football DB, LB, DL, OL, QB, RB, WR, TE or SPEC.
  std::string role;
  int team = 0;  ///< 0 attacks towards +x. In football it has the ball.
  Trail trail;
  std::string id;  ///< Unique within the play.
  std::string club;
  std::string position;                    ///< As the league lists him, such as "CB".
  std::optional<double> mass;              ///< Kilograms.
  Labels labels;                           ///< The source's columns about him that the filter asked for.
  std::optional<std::size_t> frames_seen;  ///< If his tracking stops early. After that he only coasts.
  std::vector<Vec2> facing;                ///< His body's direction on each frame, if it is known.
  Stance stance = Stance::upright;
  bool padded = false;  ///< He wears a helmet and pads.

  Vec2 at(std::size_t frame) const { return trail.at(frame); }
};

struct TrackedEvent {
  std::size_t frame = 0;
  std::string name;  ///< The snap is "snap"; the rest keep the source's names.
  std::optional<std::size_t> player;
  bool kick = false;
};

/// Real or simulated play, in metres. A soccer match is measured from the centre spot, and its players and
/// ball come and go. A football play is measured from the field's corner, and has no gaps.
struct Tracking {
  std::string name;
  std::array<std::string, 2> teams{"home", "away"};
  Vec2 pitch{105, 68};
  double frame_rate = 10;
  std::size_t frames = 0;  ///< Breaks, such as half time, take up none.
  std::vector<TrackedPlayer> players;
  Trail ball;
  FrameSet dead;                     ///< While the ball is out of play.
  std::vector<TrackedEvent> events;  ///< In order of frame.
  std::vector<std::string> notes;    ///< For the user, on what the files held that was not used.
  Sport sport = Sport::american_football;
  std::string id;    ///< Of a play.
  std::string game;  ///< The match that it belongs to.
  Labels labels;     ///< Everything else that the source says of it, under the source's column names.

  /// Empty if it has none.
  std::string label(const std::string& key) const { return label_in(labels, key); }
  /// Whether it is a kick, or the return of one.
  bool is_special() const { return label("play_type") == "special"; }
  std::optional<std::size_t> frame_of(std::string_view event) const {
    const auto found = std::ranges::find(events, event, &TrackedEvent::name);
    return found != events.end() ? std::optional(found->frame) : std::nullopt;
  }
  /// The snap, or else the first frame.
  std::size_t start() const { return frame_of("snap").value_or(0); }
  double seconds_in_play() const { return time_of(frames - 1 - start()); }

  double time_of(std::size_t frame) const { return static_cast<double>(frame) / frame_rate; }
  double seconds() const { return time_of(frames - 1); }
  std::size_t frames_in(double seconds) const { return std::lround(seconds * frame_rate); }

  /// GPS vests and many video trackers follow only the players.
  bool has_ball() const { return !ball.spells.empty(); }
  /// Whether the ball is where the tracking says, or is not tracked at all.
  bool ball_known(double frame) const {
    return !has_ball() || (ball.spell_at(frame) != nullptr && !ball.guessed.any_from(frame, frame));
  }
  /// Whether these frames show what he really did in live play.
  bool shows_play(const TrackedPlayer& player, double first, double last) const {
    return !dead.any_from(first, last) && !player.trail.guessed.any_from(first, last);
  }
};

}  // namespace understudy
