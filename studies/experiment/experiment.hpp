#pragma once

#include <filesystem>

#include "datasets/tracking_files.hpp"
#include "engine/game.hpp"
#include "learner/options.hpp"
#include "learner/tuning/tuning.hpp"
#include "studies/outside/program.hpp"

// What `compare` runs. docs/research.md gives the file's keys.
namespace understudy::experiment {

/// Something to be good at.
struct Task {
  enum class Kind : std::uint8_t {
    matches,    ///< Against a scripted team.
    drives,     ///< A defence, against an offence.
    ghosts,     ///< Staying with tracked players.
    agreement,  ///< Doing as held-out demonstrations did.
    scores,     ///< In a game that is not ours.
  };

  std::string name;
  Kind kind = Kind::matches;
  std::vector<double> amounts;  ///< Of teaching: minutes of a scripted teacher, or shares of the data.
  std::string identity;         ///< All that its runs' results depend on.

  const Game* game = nullptr;  ///< Null for demonstrations, and for a game that is not ours.
  std::string teacher, against;
  std::size_t matches = 20;
  double match_minutes = 5;

  std::vector<Tracking> to_learn, to_check;
  TrackingFilter filter;
  double seconds = 3;

  Recording demonstrations;

  outside::Launch launch;
  wire::Description facts;

  bool scripted() const { return !teacher.empty(); }
  std::vector<std::string> rewards() const { return kind == Kind::scores ? facts.rewards : game->rewards(1); }

  const Schema& schema() const;
  /// Whether no action is a choice, so that a distance says more than agreement does.
  bool judged_by_error() const;
};

struct Contender {
  enum class Method : std::uint8_t {
    clone,
    tuned,
    network,
    dagger,
    scratch,
    nearest,
    script,
    rule,
    policy,
    program,
    python
  };

  std::string name;
  Method method = Method::clone;
  std::vector<std::size_t> tasks;
  std::size_t most_seeds = 0;  ///< 0 for all of the experiment's.
  std::string identity;

  std::string source;  ///< The script, rule, file or function.
  std::vector<std::string> command;
  LearnOptions learning;
  bool favours_rewards = false;
  bool fitted = false;  ///< A rule's settings, to the plays that the learners get.
  Goals goals;
  std::uint64_t decisions = 2'000'000;
  float difficulty = 0;
  double advice_minutes = 10;

  /// Whether the amount of teaching matters to it.
  bool is_taught() const;
};

struct Experiment {
  std::filesystem::path file;
  std::string text;
  std::string title;
  std::vector<std::uint64_t> seeds;
  std::vector<Task> tasks;
  std::vector<Contender> contenders;
  std::map<std::string, std::string> checksums;  ///< Of each file or folder that it names, by that name.

  /// Loads its data too, so that every mistake is refused, with its line, before anything runs.
  static Experiment read(const std::filesystem::path& file);
};

}  // namespace understudy::experiment
