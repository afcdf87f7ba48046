#pragma once

#include "learner/label/frame.hpp"
#include "learner/perceive/candidates.hpp"
#include "learner/score/tree.hpp"

namespace understudy::learner {

/// What one example teaches one actuator: which choice was made, and by how much from its frame.
struct Instance {
  std::uint32_t acted = 0;  ///< The example that holds the action.
  std::uint32_t seen = 0;   ///< The example that prompted it: earlier, if the teacher reacts late.
  std::uint32_t choice = 0;
  std::int32_t entity = none;
  std::uint32_t rank = 0;  ///< Of the entity, by distance.
  bool continues = false;  ///< No break in the recording lies between the instance before and this one.

  /// `hidden` marks the examples that were forgotten, and is null if none were.
  bool hidden_by(const std::vector<bool>* hidden) const {
    return hidden != nullptr && ((*hidden)[acted] || (*hidden)[seen]);
  }

  friend void fields(auto& io, Instance& i) { io(i.acted, i.seen, i.choice, i.entity, i.rank, i.continues); }
};

/// One actuator's actions, sorted into choices: its categories, its anchors, and the clusters of its values.
/// Values are blended only inside a choice, so "left" and "right" never average to "straight on".
struct Dataset {
  const Examples& examples;
  const Actuator& actuator;
  float tolerance = 0;
  std::vector<Frame> choices;
  std::vector<Instance> items;
  Matrix offsets;  ///< A row for each item.
  Rows echoes;     ///< Features that only show which choice was already being made, in order.

  /// The instances that are `wanted`, given their index.
  Dataset where(const auto& wanted) const {
    Dataset part{examples, actuator, tolerance, choices, {}, Matrix(0, offsets.columns()), echoes};
    bool unbroken = false;
    for (std::size_t index = 0; index < items.size(); ++index) {
      const bool keep = wanted(index);
      if (keep) {
        part.items.emplace_back(items[index]).continues &= unbroken;
        part.offsets.append(offsets[index]);
      }
      unbroken = keep;
    }
    return part;
  }

  Dataset of_choice(std::uint32_t choice) const {
    return where([&](std::size_t index) { return items[index].choice == choice; });
  }

  /// Whether the teacher changed his choice here, with no break in the recording.
  bool changes_at(std::size_t index) const {
    return items[index].continues && items[index].choice != items[index - 1].choice;
  }

  const Example& example(std::size_t index) const { return examples[items[index].acted]; }
  std::uint8_t fold(std::size_t index) const { return examples[items[index].seen].fold; }
  ValueView features(std::size_t index) const { return examples.features()[items[index].seen]; }

  /// The features that a model of the choice must not use, in order: its echoes, and the past.
  Rows ignored() const;
  /// Predicting the choice, from the present alone and without its echoes.
  Problem choosing() const;
  /// Predicting the offset.
  Problem measuring() const;
  /// Whether each use takes a passing chance, as a kick does, so that no choice is held: the actuator is not
  /// always available, and either aims at something or is available only for moments.
  bool passing() const;
  /// Whether two instances teach the same action.
  bool alike(std::size_t a, std::size_t b) const;
  /// Whichever of the two says more about the action, from the present alone.
  Problem telling() const;
};

/// The earlier actuators that the teacher never used together with this one, although he often had the
/// chance.
std::vector<std::uint32_t> rivals_of(const Examples& examples, const Actuator& actuator);
bool any_in_use(const Schema& schema, const std::vector<std::uint32_t>& actuators, ValueView action);

/// Labels every example in which the actuator was available and none of its rivals was in use.
Dataset label(const Examples& examples, const Actuator& actuator, const std::vector<std::uint32_t>& rivals,
              bool use_anchors);

/// Pairs each action with the situation `delay` samples before it.
Dataset delayed(const Dataset& data, std::uint32_t delay);

/// Where a later correction contradicts an instance in the same situation, the instance takes the
/// correction's action.
Dataset corrected(const Dataset& data, std::uint64_t seed);

/// Given each action's offset in every frame, finds the few frames in which the actions bunch most closely,
/// and says which of them each action belongs to. Frame 0 has no anchor; an offset is absent where the anchor
/// was. `anchors` says how many each frame usually had to pick the nearest from.
std::vector<std::uint32_t> best_fitting_frames(const std::vector<Matrix>& offsets, ValueView anchors,
                                               float tolerance);

/// Target encoding, for sensors with too many categories for a flag each: how often each of an actuator's
/// first few choices is made in a category, and its usual amount.
Described<Relation> tendencies_of(const Dataset& data);

}  // namespace understudy::learner
