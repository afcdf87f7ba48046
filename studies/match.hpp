#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/play/play.hpp"
#include "engine/team_game.hpp"
#include "studies/agreement.hpp"

namespace understudy {

struct Side {
  std::string name;       ///< Without a driver, a scripted team's name or `.toml` file.
  Cloned<Driver> driver;  ///< Each seated player gets a clone.
  Seat seat = Seat::field_players;
  bool adaptive = false;  ///< The driver's difficulty follows the score, to keep each match close.
};

struct MatchOptions {
  std::size_t matches = 200;
  std::uint64_t seed = 1;
  double minutes = 5;    ///< Of game time, for each match.
  unsigned threads = 0;  ///< 0 is every core. Only `cpu_seconds` depends on it.
};

/// One side's part in a match, or in several.
struct Performance {
  Statistics statistics;
  double cpu_seconds = 0;  ///< In its rules and sensors; estimated from a sample of the ticks.
  Mean quality;            ///< Over its driver's decisions, of which a scripted side has none.

  Performance& operator+=(const Performance& more);
};

/// Side A, then side B, whichever end they played at.
using MatchResult = std::array<Performance, 2>;

struct Scoreline {
  /// Given each match's goals.
  static Scoreline of(std::vector<std::array<int, 2>> scores);

  std::vector<std::array<int, 2>> scores;
  std::array<int, 2> goals{};
  double goal_share = 0.5;               ///< A's; a half if nobody scored.
  std::array<double, 2> interval{0, 1};  ///< 95%, for the goal share.
};

struct Series : Scoreline {
  std::vector<MatchResult> matches;
  MatchResult total;
};

/// The sides change ends from one match to the next.
Series play_matches(const TeamGame& game, const Side& a, const Side& b, const MatchOptions& options = {},
                    const Progress& progress = {});

/// The rules that a side plays by. Refuses an unknown team, and a driver for another game.
Team team_for(const TeamGame& game, const Side& side);

/// The middle 95% of what `resample` gives, over many calls.
std::array<double, 2> bootstrap_interval(const std::function<double()>& resample);

/// The first match that `play_matches` plays, as a play of track rules. It is cut at the longest that a play
/// may last.
Play first_match_clip(const TeamGame& game, const Side& a, const Side& b, const MatchOptions& options);

}  // namespace understudy
