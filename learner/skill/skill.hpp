#pragma once

#include <array>

#include "core/work.hpp"
#include "learner/calibration.hpp"
#include "learner/skill/amount.hpp"
#include "learner/skill/generalization_tree.hpp"
#include "learner/skill/graph.hpp"
#include "learner/skill/lessons.hpp"

namespace understudy::learner {

/// One thing that an actuator could do now.
struct Candidate {
  std::uint32_t choice = 0;
  std::int32_t entity = none;
  float weight = 0;  ///< Its share of the votes.
  float pooled = 0;  ///< With the share of the other candidates that come to the same action.
  Amount::Certainty certainty;
  std::uint32_t value =
      nowhere;  ///< Where its action starts in Ballot::values; `nowhere` until it is worked out.
};

/// The working of one actuator's decision. Reusing one avoids allocation.
struct Ballot {
  enum class Reason : std::uint8_t { likeliest, combination, habit, tuned };

  GeneralizationTree::Evidence evidence;
  std::uint32_t node = 0;
  std::vector<Candidate> candidates;  ///< Heaviest first.
  Values values;
  std::size_t chosen = 0;
  Reason reason = Reason::likeliest;
  float habit_share = 0;
  std::vector<std::uint32_t> barred;  ///< Choices that a habit may not draw, given the other actuators'.
  Values habit;

  Forest::Scratch forest;
  Values offset, entity_features;
  std::vector<std::uint32_t> order;

  ValueView value_of(const Candidate& candidate) const { return {&values[candidate.value], offset.size()}; }
};

/// A situation, ready to be decided on.
struct Question {
  const Features& layout;
  const Actuator& actuator;
  ValueView situation;
  ValueView features;
  const std::vector<bool>* hidden = nullptr;  ///< The examples that are no longer evidence, if any.
};

/// All that was learned about one actuator.
struct Skill {
  struct Choice {
    Frame frame;
    Amount amount;
    Forest scorer;   ///< For a list: the chance that an entity is the one, by one model shared between them.
    float bias = 1;  ///< Scales its votes, so that it is made as often as the teacher made it.
    float hit_rate = 0.5F;  ///< How often it was right on held-out episodes.
    bool taught = false;

    friend void fields(auto& io, Choice& c) {
      io(c.frame.sensor, c.amount, c.scorer, c.bias, c.hit_rate, c.taught);
    }
  };
  using Signs = std::array<float, 6>;  ///< Of confidence. The last is the choice's hit rate.

  float tolerance = 0;
  std::uint32_t delay = 0;            ///< In samples.
  std::vector<std::uint32_t> rivals;  ///< Earlier actuators; while one is in use, this one rests.
  std::vector<Choice> choices;
  std::uint32_t idle = nowhere;  ///< The choice that aims at nothing, for a point or a target.
  Forest chooser;                ///< Among the choices that name no entity.
  GeneralizationTree tree;
  SituationGraph graph;
  std::vector<Lesson> lessons;
  Matrix offsets;  ///< Of each lesson, kept only when there are no trees to predict them.
  Values importance;
  Values scales;  ///< For scaled_distance.
  bool has_trees = true;
  Calibration calibration{{0.5F, 0, 0, -2, 0, 0, 0}};

  /// Grows the models, and leaves the settings that need held-out episodes at their defaults.
  static Skill grow(const Lessons& lessons, const LearnOptions& options, const Growth& growth);
  bool empty() const { return lessons.empty(); }

  /// Lists the candidates, with their evidence.
  void list(const Question& question, Ballot& ballot) const;
  /// Finds the candidate's action. False if its anchor is absent.
  bool work_out(const Question& question, Candidate& candidate, Ballot& ballot) const;
  /// The next step of a combination, unless the trees rule it out.
  std::optional<std::uint32_t> continuation(const Trail& trail, const Ballot& ballot) const;
  /// Picks a candidate, if there is one. Habits are drawn from `random`; without it, the likeliest is taken.
  bool choose(const Question& question, const Trail& trail, Random* random, Ballot& ballot) const;
  Signs signs(const Ballot& ballot) const;
  /// The chance that the teacher would have done as `choose` did.
  float quality(const Ballot& ballot) const;

  bool sound(const Features& layout, const Actuator& actuator, std::size_t examples) const;

  friend void fields(auto& io, Skill& s) {
    io(s.tolerance, s.delay, s.rivals, s.choices, s.idle, s.chooser, s.tree, s.graph, s.lessons, s.offsets,
       s.importance, s.scales, s.has_trees, s.calibration);
  }
};

/// Puts the entity's features, its rank by distance, then the situation's features in
/// `ballot.entity_features`.
ValueView entity_question(const Question& question, const Sensor& list, std::int32_t entity, Ballot& ballot);

/// How a skill did on one held-out example.
struct Outcome {
  std::uint32_t example = 0;
  float quality = 0;
  bool agreed = false;
};

/// Learns a skill, and tunes it on episodes that trial skills did not see. `outcomes` says how those did.
Skill learn_skill(const Examples& examples, const Actuator& actuator, const LearnOptions& options,
                  const Growth& growth, const Progress& progress, std::vector<Outcome>& outcomes);

}  // namespace understudy::learner
