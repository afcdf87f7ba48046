#pragma once

#include <optional>
#include <string>

#include "core/environment.hpp"
#include "learner/choose/skill.hpp"
#include "learner/score/network.hpp"

namespace understudy {

/// What reinforcement learning added to a policy: for each actuator, a network that scores its choices.
struct Tuning {
  /// A choice, described so that it is found again in a later fit.
  struct Slot {
    std::int32_t sensor = learner::none;
    Values usual;

    friend void fields(auto& io, Slot& s) { io(s.sensor, s.usual); }
  };

  struct Part {
    std::vector<Slot> slots;
    learner::Network network;
    float weakening =
        1;  ///< Scales the sway below 0, so that no actuator weakens play at the cost of its style.

    /// Nothing for a choice that was taught after tuning.
    std::optional<std::uint32_t> slot_of(const learner::Skill& skill, const Actuator& actuator,
                                         std::uint32_t choice) const;

    friend void fields(auto& io, Part& p) { io(p.slots, p.network, p.weakening); }
  };

  std::vector<Part> parts;
  /// How far the scores sway a decision at difficulties of -1, -0.5, 0, 0.5 and 1.
  Values marks{-1, -0.5F, 0, 0.5F, 1};
  /// Whether the marks were set with the Reflexes at work. The policy's format version stores this.
  bool reflexes = true;
  Goals goals;
  std::vector<TuningRound> rounds;

  /// One for each of the skill's choices, and never none.
  static std::vector<Slot> slots_for(const learner::Skill& skill);
  float sway(float difficulty) const;
  bool sound(const learner::Features& layout) const;

  friend void fields(auto& io, Tuning& t) { io(t.parts, t.marks, t.goals, t.rounds); }
};

namespace learner {

/// The most that there is to say of an entity that the actuator might aim at.
std::size_t traits_of(const Features& layout, const Actuator& actuator);
/// The parts of the actuator's value that can be nudged.
inline std::size_t amounts_of(const Actuator& actuator) {
  return actuator.discrete() ? 0 : actuator.size;
}

}  // namespace learner
}  // namespace understudy
