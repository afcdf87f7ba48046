#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/episode.hpp"
#include "core/situation.hpp"

namespace understudy {

/// How much each of a game's named rewards counts.
using Goals = std::map<std::string, float>;

/// How one round of tuning went. It plays with some noise, so the finished policy does better.
struct TuningRound {
  std::uint64_t decisions = 0;  ///< Since tuning began.
  double seconds = 0;           ///< Likewise.
  float reward = 0;             ///< In an episode, weighted by the goals.
  float departure = 0;          ///< The share of its choices that were not the clone's.

  friend void fields(auto& io, TuningRound& r) { io(r.decisions, r.seconds, r.reward, r.departure); }
};

/// All that tuning knows of a game. One side's agents take turns to decide, and share every reward.
class Environment {
 public:
  struct Step {
    Situation situation;                 ///< Of the agent whose turn it is.
    Values rewards;                      ///< What the side has earned since the last step, one for each name.
    Ending ending = Ending::unfinished;  ///< Anything else ends the episode.
    std::size_t agent = 0;
    bool fresh = false;  ///< That agent's run has broken since his last turn, so he forgets his recent past.
  };

  virtual ~Environment() = default;

  /// The names that goals may weight. The first is the goal if none is given.
  virtual std::vector<std::string> rewards() const = 0;
  /// Starts an episode. A step stays valid until the next call.
  virtual const Step& reset(std::uint64_t seed) = 0;
  /// Answers the last step, and plays on until an agent must decide.
  virtual const Step& step(const Action& action) = 0;
  /// Optionally, numbers that tell how the side played the episode just ended, and not how well, such as the
  /// length of its passes; `absent` where there is none. A weaker difficulty then tries to keep them.
  virtual Values style() const { return {}; }
};

/// Several are played at once, each on one thread at a time.
using MakeEnvironment = std::function<std::unique_ptr<Environment>()>;

}  // namespace understudy
