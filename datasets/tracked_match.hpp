#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "datasets/tracking.hpp"

namespace understudy {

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

  /// Frames must come in order. One that does not follow the last begins a new spell.
  void add(std::size_t frame, Vec3 position) {
    if (spells.empty() || spells.back().end() != frame) spells.push_back({frame});
    spells.back().path.push_back(position);
  }
};

/// Real or simulated play of any length, in which players and the ball come and go. Positions are metres.
/// In soccer they are from the centre spot, and team 0 always attacks towards +x.
struct TrackedMatch {
  struct Player {
    std::string name;
    std::string number;
    std::string role;  ///< In soccer GK, DF, MF or FW.
    int team = 0;
    Trail trail;
  };
  struct Event {
    std::size_t frame = 0;
    std::string name;
    std::optional<std::size_t> player;
    bool kick = false;
  };

  std::string name;
  std::array<std::string, 2> teams{"home", "away"};
  Vec2 pitch{105, 68};
  double frame_rate = 25;
  std::size_t frames = 0;  ///< Breaks, such as half time, take up none.
  std::vector<Player> players;
  Trail ball;
  FrameSet dead;                   ///< While the ball is out of play.
  std::vector<Event> events;       ///< In order of frame.
  std::vector<std::string> notes;  ///< For the user, on what the files held that was not used.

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
  bool shows_play(const Player& player, double first, double last) const {
    return !dead.any_from(first, last) && !player.trail.guessed.any_from(first, last);
  }
};

}  // namespace understudy
