#pragma once

#include <deque>
#include <limits>
#include <optional>

#include "learner/fit.hpp"

namespace understudy::learner {

/// An episode that is being taught live.
struct Spell {
  Episode heading;  ///< Its names and labels, without samples.
  double latest_time = -std::numeric_limits<double>::infinity();
};

/// Samples taught since the last fit. Decisions search them too, so a new one counts at once.
class Tail {
 public:
  struct View {
    Values situation, action, features;
  };

  struct Entry {
    std::shared_ptr<const Spell> spell;
    Sample sample;
    std::vector<View> views;  ///< As it happened, then its mirror image.
  };

  struct Match {
    const Entry* entry = nullptr;
    const View* view = nullptr;
    float distance = 0;
  };

  static Entry entry_for(std::shared_ptr<const Spell> spell, Sample sample, const Features& layout,
                         bool mirror);

  /// The entry that should decide instead of the skill: a correction in the same situation, or a sample that
  /// is at least as near as the skill's own evidence, or where the skill has none, the nearest there is.
  std::optional<Match> overruling(const Skill& skill, const Question& question, const Ballot& ballot,
                                  bool familiar) const;

  /// The episodes with the entries added to them.
  Episodes added_to(Episodes episodes) const;

  std::deque<std::shared_ptr<const Entry>> entries;
};

/// Repeats a match's action in a new situation: the same entity by rank, the same offset from its nearest
/// anchor.
void repeat(const Tail::Match& match, const Question& question, Ballot& ballot, std::span<float> value);

}  // namespace understudy::learner
