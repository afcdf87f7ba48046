#pragma once

#include "learner/choose/owed.hpp"
#include "learner/graph/graph.hpp"
#include "learner/index/generalization_tree.hpp"
#include "learner/index/local_fit.hpp"
#include "learner/label/opening.hpp"
#include "learner/score/amount.hpp"
#include "learner/score/logistic.hpp"

namespace understudy::learner {

/// One thing that an actuator could do now.
struct Candidate {
  std::uint32_t choice = 0;
  std::int32_t entity = none;
  float weight = 0;  ///< Its share of the votes, which go by the present alone.
  float pooled = 0;  ///< With the share of the other candidates that come to the same action.
  /// Where its action starts in Voting::values; `nowhere` until it is worked out.
  std::uint32_t value = nowhere;
};

/// The candidates and votes of one actuator's decision, with its scratch memory. Reusing one avoids
/// allocation.
struct Voting {
  enum class Reason : std::uint8_t { likeliest, drawn, held, clip, tuned, slower, quicker, movement };

  GeneralizationTree::Evidence evidence;
  std::uint32_t node = 0;
  std::vector<Candidate> candidates;  ///< Heaviest first, but for those with next to no votes.
  Values shares;                      ///< Of the votes, for each choice.
  Values chances;                     ///< Of each choice, given the recent past too.
  Values sharpened;                   ///< As they are played.
  Values values;
  std::size_t chosen = 0;
  Reason reason = Reason::likeliest;

  Model::Scratch scratch;
  Values inputs, entity_inputs, offset, plane;
  Frame described;  ///< The list that `entities` has a row for each entity of.
  Values entities;
  Rows order;

  const Candidate& winner() const { return candidates[chosen]; }
  ValueView value_of(const Candidate& candidate) const { return {&values[candidate.value], offset.size()}; }
};

/// A situation, ready to be decided on.
struct Query {
  const Perception& perception;
  const Actuator& actuator;
  ValueView situation;
  ValueView features;                         ///< As they were perceived.
  ValueView action;                           ///< With the earlier actuators' values.
  const Trail* trail = nullptr;               ///< Null to go by the present alone.
  const std::vector<bool>* hidden = nullptr;  ///< The examples that are no longer evidence, if any.
  ValueView last_action;                      ///< The one that the trail ended in.

  /// Sets the models' inputs: the features, then what the earlier actuators are doing.
  void inputs(Values& row) const;
  /// Likewise, for a new vote.
  void begin(Voting& voting) const;
  /// Puts an entity's features before `voting.inputs`.
  ValueView entity_inputs(Frame frame, std::int32_t entity, Voting& voting) const;
  /// Likewise, after 1 if it is the `held` entity, -1 if another is, and 0 if none is.
  ValueView picking_inputs(Frame frame, std::int32_t entity, std::int32_t held, Voting& voting) const;
  /// Likewise, an opening's traits.
  ValueView opening_inputs(Frame frame, const Opening& opening, Voting& voting) const;
  /// The entity that a choice is aimed at, if the trail ends in that choice.
  std::int32_t held_entity(Frame frame, std::uint32_t choice) const;
  std::int32_t count(Frame list) const {
    return static_cast<std::int32_t>(schema().rows(schema().sensors()[list.sensor], situation).size());
  }
  const Schema& schema() const { return perception.schema(); }
  FrameTransform transform() const { return {perception.layout(), actuator, situation}; }
};

/// All that was learned about one actuator.
struct Skill {
  struct Choice {
    Frame frame;
    Amount amount;
    Opening opening;  ///< If there is one, it gives the amount.
    /// The chance that an opening is taken, or that an entity is the one, by one model shared between them.
    Model scorer;
    /// Where the past has a say, which entity it is, given the one that the choice was already aimed at. It
    /// follows the fit's other fields.
    Model picker;
    float bias = 1;         ///< Scales its chance, so that it is begun as often as the teacher began it.
    float hit_rate = 0.5F;  ///< How often it was right on held-out episodes.
    bool taught = false;

    bool scored(const Schema& schema) const { return frame.is_list(schema) || !opening.empty(); }

    friend void fields(auto& io, Choice& c) {
      io(c.frame.sensor, c.amount, c.opening, c.scorer, c.bias, c.hit_rate, c.taught);
    }
  };

  /// When a stretch of one choice ends, and which follows it.
  struct Timing {
    float beat = 1;
    /// It starts from the votes to this power, with the choice in progress `inertia` ahead in log-odds.
    float trust = 1;
    float inertia = 0;
    Model model;            ///< Corrects that by the recent past. Empty if the past does not matter.
    bool foreseen = false;  ///< Most changes are likelier than not when they come, as in a combination.

    friend void fields(auto& io, Timing& t) { io(t.beat, t.trust, t.inertia, t.model, t.foreseen); }
  };

  /// Corrects the amounts of all the choices in one frame, where the nearest instances lie on a plane.
  struct Steadying {
    LocalFit fit;
    Frame frame;
    Amount range;
    float share = 0;

    friend void fields(auto& io, Steadying& s) { io(s.fit, s.frame.sensor, s.range, s.share); }
  };

  using Signs = std::array<float, 5>;  ///< Of confidence. The last is the choice's hit rate.

  float tolerance = 0;
  std::uint32_t delay = 0;  ///< In samples.
  Rows rivals;              ///< Earlier actuators; while one is in use, this one rests.
  std::vector<Choice> choices;
  std::uint32_t idle = nowhere;  ///< The choice that aims at nothing, for a point or a target.
  Model chooser;                 ///< Among the choices that have no scorer.
  float voice = 0;               ///< The share of the votes that the nearest instances have.
  float patience = absent;       ///< The steps in a rut after which it is stuck, in a game that waits for it.
  Timing timing;
  Steadying steadying;
  GeneralizationTree tree;
  SituationGraph graph;
  std::vector<Instance> instances;  ///< For looking into it. A shipped model has none.
  Values importance;
  Values scales;  ///< For scaled_distance.
  Logistic calibration{
      {0.7F, 0, 1, -2, 0, 0}};  ///< From the signs to the chance of agreeing with the teacher.

  bool empty() const { return tree.cells().empty() || tree.cells()[0].instances == 0; }

  /// Whether the past has a say at a node.
  bool timed_at(std::uint32_t node) const { return !timing.model.empty() && !graph.nodes[node].determined; }

  /// Lists the candidates with the models' votes, in no order.
  void vote(const Query& query, Voting& voting) const;
  /// Appends the trail and the starting log-odds to `voting.inputs`, after a vote.
  void add_timing_inputs(const Trail& trail, Voting& voting) const;
  /// Votes, with the evidence too, and finds each choice's chance.
  void weigh(const Query& query, Voting& voting) const;
  /// Weighs the candidates, sorts them and works the likelier ones out.
  void list(const Query& query, Voting& voting) const;
  /// Finds the candidate's action. False if its anchor is absent.
  bool work_out(const Query& query, Candidate& candidate, Voting& voting) const;
  /// Sets `sharpened` from each choice's chance at a node, given the choice in progress. With a
  /// `doubt` of 1, every other choice that can be made is as likely as the next.
  void sharpen(ValueView chances, std::uint32_t node, std::uint32_t current, Values& sharpened,
               float doubt = 0) const;
  /// Picks a listed candidate, if one can be made. Without `owed` and `random`, it is the likeliest.
  bool choose(const Query& query, Voting& voting, Owed* owed = nullptr, float steps = 1,
              Random* random = nullptr) const;
  Signs signs(const Query& query, Voting& voting) const;

  /// Completes one that was read from a file. False if it makes no sense.
  bool restore(const Perception& perception, const Actuator& actuator);
  /// Whether its instances are those of its exemplars, and of so many examples.
  bool traces_to(std::size_t examples) const;

  friend void fields(auto& io, Skill& s) {
    io(s.tolerance, s.delay, s.rivals, s.choices, s.idle, s.chooser, s.voice, s.patience, s.timing,
       s.steadying, s.tree, s.graph, s.importance, s.scales, s.calibration);
  }
  friend void provenance(auto& io, Skill& s) {
    io(s.instances);
    provenance(io, s.tree);
    provenance(io, s.graph);
  }
};

}  // namespace understudy::learner
