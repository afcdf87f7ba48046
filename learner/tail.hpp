#pragma once

#include <deque>
#include <limits>
#include <optional>

#include "learner/fit.hpp"
#include "learner/selection.hpp"

namespace understudy::learner {

/// An episode that is being taught live.
struct Spell {
  Episode heading;  ///< Its names and labels, without samples.
  double latest_time = -std::numeric_limits<double>::infinity();
};

/// What has changed since the last fit. Decisions search the new samples too, and pass over the forgotten
/// ones, so either change counts at once.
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

  struct Forgetting {
    Episodes remaining;        ///< All that was left of the teaching.
    std::size_t entries = 0;   ///< How many of the first entries that includes.
    std::vector<bool> hidden;  ///< For each of the fit's examples.
  };

  static Entry entry_for(std::shared_ptr<const Spell> spell, Sample sample, const Features& layout,
                         bool mirror);

  /// The entry that should decide instead of the skill: a correction in the same situation, or a sample that
  /// is at least as near as the skill's own evidence, or where the skill has none, the nearest there is.
  std::optional<Match> overruling(const Skill& skill, const Question& question, const Ballot& ballot,
                                  bool familiar) const;

  /// The episodes with the entries from `first` on added to them.
  Episodes added_to(Episodes episodes, std::size_t first = 0) const;

  /// All that is taught now.
  Episodes teaching(const Fit& fit) const;
  std::size_t sample_count(const Fit& fit) const;
  /// Returns how many samples went.
  std::size_t forget(const Fit& fit, const Selection& selection);
  bool changes_anything() const { return !entries.empty() || forgetting; }
  const std::vector<bool>* hidden() const { return forgetting ? &forgetting->hidden : nullptr; }

  std::deque<std::shared_ptr<const Entry>> entries;
  std::shared_ptr<const Forgetting> forgetting;  ///< The latest, if there has been one.
};

/// Repeats a match's action in a new situation: the same entity by rank, the same offset from its nearest
/// anchor.
void repeat(const Tail::Match& match, const Question& question, Ballot& ballot, std::span<float> value);

}  // namespace understudy::learner
