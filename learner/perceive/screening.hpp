#pragma once

#include "learner/perceive/candidates.hpp"

namespace understudy::learner {

/// Finds the relations and recollections that earn their cost, by how much trees gain from them beside the
/// features that a problem already has.
class Screening {
 public:
  /// `more` are tried beside the relations that the schema suggests.
  Screening(const Examples& examples, const Described<Relation>& more, std::uint64_t seed);

  /// Each problem's `sources` must be rows of the examples. Threads may try problems at the same time.
  struct Verdict {
    Values relations, recollections;  ///< Each candidate's share of the gain, if it is among the best.
  };
  Verdict try_relations(const Problem& problem) const;
  Verdict try_recollections(const Problem& problem) const;
  /// Adds the best of all.
  void keep(const std::vector<Verdict>& verdicts, Perception& perception) const;

 private:
  /// `fill(example, values)` gives the candidates' values, for examples in rising order.
  Values weigh(const Problem& whole, std::size_t candidates, std::size_t wanted, const auto& fill) const;

  const Examples& examples_;
  std::uint64_t seed_;
  Described<Relation> relations_;
  Described<Recollection> recollections_;
};

}  // namespace understudy::learner
