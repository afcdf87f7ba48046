#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <vector>

#include "core/work.hpp"
#include "engine/game.hpp"
#include "engine/play/play.hpp"

// A play run many times, as players never run it twice alike.
namespace understudy {

struct Spread {
  static constexpr std::size_t most_times = 100'000;
  /// The result of a run that no whistle ended. It counts as no gain.
  static constexpr std::string_view unfinished = "unfinished";

  std::vector<Outcome> outcomes;  ///< Of each run, in order.

  /// How many runs had each result.
  std::map<std::string, std::size_t, std::less<>> results() const;
  std::size_t count(std::string_view result) const;
  std::size_t scores() const;
  double mean_gain() const;
  /// 95%, for the mean gain.
  std::array<double, 2> interval() const;
  /// The gain that this share of the runs did not pass; a half gives the median.
  double gain_at(double share) const;
};

/// A staged world as it is on one of its runs: places, speeds and luck differ a little. Players on tracks
/// keep to them.
World varied(World world, std::uint64_t seed, std::size_t run);

/// How long after a play's own seconds the whistle is waited for.
inline constexpr double overtime = 15;
/// Plays on to the whistle, or to the end of overtime.
Outcome play_out(const Game& game, World& world, double seconds);

/// Run number n is `varied(stage(play, seed, folder), seed, n)`, so any of them can be watched again. Where
/// the game places the players it is `stage(play, match_seed(seed, n), folder)`, on a map that no lesson has.
/// Refuses a play that can have no outcome.
Spread spread_of(const Play& play, std::size_t times, std::uint64_t seed = 1,
                 const std::filesystem::path& folder = {}, const Progress& progress = {});

}  // namespace understudy
