#pragma once

#include <mutex>

#include "learner/tuning/tuning.hpp"
#include "viewer/policy/play_view.hpp"

namespace understudy::viewer {

/// Tuning: its goals, its curves as it goes, and the difficulty dial that it gives.
class TuneView {
 public:
  /// Returns a tuned policy, once, when tuning has finished.
  std::optional<Policy> update();
  /// `play` is null for an outside game, which can only be tuned elsewhere.
  void draw(const Notebook& notebook, PlayView* play);
  bool running() const { return tuning_.running(); }

 private:
  /// Written by the tuning's thread.
  struct Rounds {
    std::mutex mutex;
    std::vector<TuningRound> all;
  };

  std::vector<TuningRound> rounds_of(const Policy& policy) const;
  void draw_dial(const Policy& policy, PlayView& play);
  void draw_goals(const Notebook& notebook, const Game& game);
  void start(const Policy& policy, const Game& game);

  Job<Policy> tuning_;
  std::shared_ptr<Rounds> rounds_;
  std::vector<std::string> opponents_;
  std::size_t opponent_ = 0;
  std::vector<std::pair<std::string, float>> goals_;
  int minutes_ = 2;
  float difficulty_ = 0;
  bool adaptive_ = false;
  Canvas field_;
};

}  // namespace understudy::viewer
