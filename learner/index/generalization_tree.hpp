#pragma once

#include "learner/index/exemplars.hpp"
#include "learner/score/tree.hpp"

namespace understudy::learner {

struct Growth {
  std::uint64_t seed = 1;
  unsigned threads = 0;
  bool learned_metric = true;
  std::vector<Rows> zoom_levels;  ///< The features of each level that the schema declares.
};

/// Situations, from all of them at zoom level 0 down to small cells of alike ones. Each cell has its own
/// metric and a kd-tree of exemplars, which finds the instances behind a decision and says how near they are.
class GeneralizationTree {
 public:
  struct Cell {
    std::uint32_t level = 0;
    Metric metric;
    Tree split;                           ///< Its leaves are the cells of the next level.
    std::vector<std::uint32_t> children;  ///< Empty at the finest level.
    std::uint32_t instances = 0;
    Exemplars exemplars;

    friend void fields(auto& io, Cell& c) {
      io(c.level, c.metric, c.split, c.children, c.instances, c.exemplars);
    }
  };

  struct Evidence {
    const Cell* cell = nullptr;
    Neighbours::Found found;  ///< Among its exemplars.

    /// How far the nearest instance may be, allowing for those that were left out.
    float nearest() const {
      return found.count > 0 ? std::max(0.0F, found.distances[0] - cell->exemplars.spacing()) : 1e6F;
    }
  };

  /// `importance` is that of all the instances.
  static GeneralizationTree grow(const Dataset& data, const Values& importance, const Growth& growth);
  /// Gives each cell exemplars from these instances.
  void index(const Dataset& data, unsigned threads);
  /// Completes one that was read from a file. False if it makes no sense.
  bool restore(std::size_t features, std::size_t choices, std::size_t size);

  /// From the finest zoom level that has close evidence.
  Evidence evidence(ValueView features) const { return evidence_in(cells_.front(), features); }
  const std::vector<Cell>& cells() const { return cells_; }

  friend void fields(auto& io, GeneralizationTree& t) { io(t.cells_); }
  friend void provenance(auto& io, GeneralizationTree& t) {
    for (Cell& cell : t.cells_) io(cell.exemplars.instances);
  }

 private:
  Evidence evidence_in(const Cell& cell, ValueView features) const;

  std::vector<Cell> cells_;
};

}  // namespace understudy::learner
