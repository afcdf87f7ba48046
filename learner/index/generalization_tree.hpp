#pragma once

#include <functional>

#include "learner/index/neighbours.hpp"
#include "learner/score/tree.hpp"

namespace understudy::learner {

struct Growth {
  std::uint64_t seed = 1;
  unsigned threads = 0;
  bool learned_metric = true;
  std::vector<Rows> zoom_levels;  ///< The features of each level that the schema declares.
};

/// Situations, from all of them at zoom level 0 down to small cells of alike ones. Each cell has its own
/// metric and a kd-tree, which finds the lessons behind a decision and says how near they are.
class GeneralizationTree {
 public:
  struct Cell {
    std::uint32_t level = 0;
    Metric metric;
    Tree split;                           ///< Its leaves are the cells of the next level.
    std::vector<std::uint32_t> children;  ///< Empty at the finest level.
    std::size_t lessons = 0;
    Neighbours neighbours;  ///< Its points are lessons.

    friend void fields(auto& io, Cell& c) { io(c.level, c.metric, c.split, c.children); }
  };

  struct Evidence {
    const Cell* cell = nullptr;
    Neighbours::Found found;  ///< Its points are lessons.

    float nearest() const { return found.count > 0 ? found.distances[0] : 1e6F; }
  };

  /// `importance` is that of the whole problem.
  static GeneralizationTree grow(const Problem& problem, const Values& importance, const Values& spreads,
                                 const Growth& growth);
  /// Builds the kd-trees, which files do not hold, asking for each lesson's features in turn.
  void index(std::size_t lessons, const std::function<ValueView(std::size_t)>& features_of, unsigned threads);

  /// From the finest zoom level that has close evidence.
  Evidence evidence(ValueView features) const { return evidence_in(cells_.front(), features); }
  const std::vector<Cell>& cells() const { return cells_; }
  bool sound(std::size_t features) const;

  friend void fields(auto& io, GeneralizationTree& t) { io(t.cells_); }

 private:
  Evidence evidence_in(const Cell& cell, ValueView features) const;

  std::vector<Cell> cells_;
};

}  // namespace understudy::learner
