#pragma once

#include "core/environment.hpp"
#include "recorder/sink.hpp"
#include "studies/key_use.hpp"
#include "studies/match.hpp"
#include "studies/outside/match.hpp"

// What the commands do with a game that is not ours.
namespace understudy::outside {

/// How one contestant did, over many matches.
struct Record {
  std::vector<double> scores;  ///< In each.
  /// The mean of each reward by its name, the measures of its KeyUse, and for a driver that has a quality,
  /// `mean_quality` and, if it was shadowed, `calibration_error`.
  std::map<std::string, double> measures;
};

/// In a game with two sides, the two play each other and change sides from match to match. In a game with
/// one, each plays the same matches alone, and `b` may be null. The minutes are ignored.
std::vector<Record> play_matches(const std::shared_ptr<Program>& program, const Contestant& a,
                                 const Contestant* b, const MatchOptions& options,
                                 const Progress& progress = {});

/// Whom a contestant plays: the one named, or else the game's first script. Nobody in a game with one side.
std::optional<Contestant> opponent_in(const Program& program, const std::string& name);

/// Records whole matches of one of the game's scripts, with their scores, until they have lasted the minutes.
/// If the game fails, the sink has all that came before.
void record(const std::shared_ptr<Program>& program, const Lesson& lesson, const std::string& against,
            Sink& sink, const Progress& progress = {});

/// Whole matches of the policy, until they have lasted the minutes. Each sample has the action that the game
/// said its teacher would have taken.
Recording record_shadowing(const std::shared_ptr<Program>& program, const Policy& policy,
                           const Lesson& lesson, const std::string& against, const Progress& progress = {});

/// Matches against one of the pool, from either side. `step_seconds` is that of the player's teaching.
MakeEnvironment sparring(const std::shared_ptr<Program>& program, double step_seconds,
                         const std::vector<std::string>& pool);

}  // namespace understudy::outside
