#pragma once

#include <array>
#include <limits>
#include <optional>

#include "core/mirror.hpp"
#include "learner/fit.hpp"
#include "learner/sample_store.hpp"
#include "learner/selection.hpp"
#include "learner/shared_list.hpp"

namespace understudy::learner {

/// An episode that is being taught live.
struct Spell {
  Episode heading;  ///< Its names and labels, without samples.
  double latest_time = -std::numeric_limits<double>::infinity();
};

/// What has changed since the last fit. Decisions search the new samples too, and pass over the forgotten
/// ones, so either change counts at once. Of very many new samples they search the latest, and an even spread
/// of the rest.
class Tail {
 public:
  struct View {
    Values situation, action;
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
    std::size_t samples = 0;   ///< In `remaining`.
  };

  static Entry entry_for(std::shared_ptr<const Spell> spell, Sample sample,
                         const std::optional<Mirror>& mirror);

  void add(std::shared_ptr<const Entry> entry, const Fit& fit);

  /// The entry that should decide instead of the skill: a correction in the same situation, or where the
  /// skill has no instance of that situation, a nearer sample. Any other sample waits to be weighed by a
  /// refit. A shipped model's actuators are numbered after the fit's.
  std::optional<Match> overruling(std::size_t actuator, const Skill& skill, const Query& query,
                                  const Voting& voting, bool familiar) const;

  /// The episodes with the entries from `first` on added to them.
  Episodes added_to(Episodes episodes, std::size_t first = 0) const;

  /// All that is taught now.
  Episodes teaching(const Fit& fit) const;
  std::size_t sample_count(const Fit& fit) const;
  /// Returns how many samples went.
  std::size_t forget(const Fit& fit, const Selection& selection);
  bool changes_anything() const { return !entries.empty() || forgetting; }
  const std::vector<bool>* hidden() const { return forgetting ? &forgetting->hidden : nullptr; }

  LongSharedList<std::shared_ptr<const Entry>> entries;
  std::shared_ptr<const Forgetting> forgetting;  ///< The latest, if there has been one.
  /// All that was taught before the entries, if the fit learned from only some of it.
  std::shared_ptr<const SampleStore> store;

 private:
  /// A view with the few features that matter most to a skill, which are enough to rule most views out.
  struct Key {
    Metric::Point features{};
    std::uint32_t number = 0;  ///< Of its entry.
    const Entry* entry = nullptr;
    const View* view = nullptr;
    std::shared_ptr<const Values> row;  ///< As the fit perceives it.
  };

  /// Each is thinned by itself, so that routine play crowds out neither of the others.
  enum Group : std::uint8_t { corrections, novel, routine, group_count };

  void add_keys(const Entry& entry, const Fit& fit, std::size_t first);
  static void thin(SharedList<Key>& keys);

  /// For each actuator of the fit, and then of the shipped model, the views that can teach it. An entry's
  /// last comes first.
  std::vector<std::array<SharedList<Key>, group_count>> keys_;
};

/// Repeats a match's action in a new situation: the same entity by rank, the same offset from its nearest
/// anchor.
void repeat(const Tail::Match& match, const Query& query, Voting& voting, std::span<float> value);

}  // namespace understudy::learner
