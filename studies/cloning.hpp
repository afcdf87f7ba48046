#pragma once

#include "learner/policy.hpp"
#include "studies/agreement.hpp"
#include "studies/match.hpp"

// Making clones of scripted teachers, and judging them.
namespace understudy {

/// The labels that a recording of the lesson carries.
Labels labels_of(const Game& game, const Lesson& lesson);
Recording record_lesson(const Game& game, const Lesson& lesson, const Progress& progress = {});

/// Switches off tree, metric, anchors, mirror or graph. Refuses any other part.
void switch_off(const std::string& part, LearnOptions& options);

/// The policy as a side, in its teacher's seat.
Side side_of(const TeamGame& game, const Policy& policy, std::string name = "clone");
/// A scripted team, a `.toml` file of parameters or a policy file.
Side side_named(const TeamGame& game, const std::string& name);

/// The policy plays in the teacher's seat, against the teacher. Every sample is marked as the policy's.
Recording record_own_play(const TeamGame& game, const Policy& policy, const Lesson& lesson);

/// Gathers what a teacher would have done while a policy played, for `Policy::calibrated`.
class Shadowing {
 public:
  explicit Shadowing(const Game& game) : recording{game.schema()}, step_(game.decision_seconds()) {}

  /// A player's episode goes on for as long as he keeps deciding.
  void add(PlayerId player, double time, const Situation& situation, const Action& taught);

  Recording recording;

 private:
  double step_;
  std::map<PlayerId, std::size_t> episodes_;
};

/// The policy plays as for `record_own_play`, but each sample has the teacher's action.
Recording record_shadowing(const TeamGame& game, const Policy& policy, const Lesson& lesson);

/// The policy plays, and the teacher takes over whenever its quality is low, until he has driven for the
/// lesson's minutes. Only his samples are kept.
Recording record_take_overs(const TeamGame& game, const Policy& policy, const Lesson& lesson);

/// On a recording that the policy was not taught.
Agreement judge_quality(const Policy& policy, const Recording& held_out);

/// The chance that one of `higher` exceeds one of `lower`, with ties counting half.
double area_under_roc(const std::vector<double>& higher, std::vector<double> lower);

}  // namespace understudy
