#include "learner/index/generalization_tree.hpp"

#include <algorithm>

#include "core/work.hpp"
#include "learner/score/boosting.hpp"

namespace understudy::learner {
namespace {

constexpr std::uint32_t learned_levels = 2;
constexpr int splits_a_level = 2;
constexpr std::size_t smallest_cell = 100;
/// In all the cells together.
constexpr std::size_t most_exemplars = 3000;
constexpr std::size_t fewest_in_a_cell = 24;

/// The most exemplars that a cell may have, so that what small cells leave over goes to the large ones.
std::size_t fair_share(const std::vector<Rows>& members) {
  std::vector<std::size_t> sizes(members.size());
  std::ranges::transform(members, sizes.begin(), [](const Rows& own) { return own.size(); });
  std::ranges::sort(sizes, std::greater{});
  std::size_t left = most_exemplars;
  for (; sizes.size() > 1 && sizes.back() * sizes.size() <= left; sizes.pop_back()) left -= sizes.back();
  return std::max(fewest_in_a_cell, left / sizes.size());
}

Tree split_cell(const Problem& whole, const Rows& declared, std::uint64_t seed) {
  Random random(seed);
  const Problem problem = declared.empty() ? thinned(whole, 2000, random) : whole;
  TreeShape shape{.max_depth = splits_a_level, .significant_only = true};
  shape.min_leaf = std::max<std::size_t>(1, smallest_cell * problem.size() / whole.size());
  // No leaf is big enough for a learned split, so only the declared ones are made.
  if (!declared.empty()) shape = {.min_leaf = problem.size(), .forced = indices_below(declared.size())};
  return Tree::grow(declared.empty() ? Bins(problem, Bins::Grain::coarse)
                                     : Bins(problem.inputs, Bins::Grain::fine, declared),
                    problem.targets, problem.weighted_rows(), shape, random);
}

}  // namespace

GeneralizationTree GeneralizationTree::grow(const Dataset& data, const Values& importance,
                                            const Growth& growth) {
  const Problem problem = data.telling();
  GeneralizationTree tree;
  std::vector<Cell>& cells = tree.cells_;
  cells.emplace_back();
  std::vector<Rows> members{problem.all_rows()};  // Of each cell.

  const std::size_t declared_levels = growth.zoom_levels.size();
  for (std::size_t first = 0, last = 1; first < last; first = std::exchange(last, cells.size())) {
    parallel_for(last - first, growth.threads, [&](std::size_t at) {
      Cell& cell = cells[first + at];
      const Problem part = problem.subset(members[first + at]);
      Values local = importance;
      if (growth.learned_metric && cell.level > 0 && part.size() >= smallest_cell) {
        std::ranges::transform(local, importance_of(part, growth.seed), local.begin(),
                               [](float everywhere, float here) { return 0.4F * everywhere + 0.6F * here; });
      }
      cell.metric = Metric::of(local, data.examples.spreads());
      if (cell.level < declared_levels) {
        cell.split = split_cell(part, growth.zoom_levels[cell.level], growth.seed);
      } else if (cell.level < declared_levels + learned_levels) {
        cell.split = split_cell(part, {}, growth.seed);
      }
    });
    for (std::size_t parent = first; parent < last; ++parent) {
      const std::size_t count = cells[parent].split.leaves().rows();
      if (count < (cells[parent].level < declared_levels ? 1U : 2U)) continue;
      std::vector<Rows> children(count);
      for (const std::uint32_t instance : members[parent])
        children[cells[parent].split.leaf(problem.inputs[instance])].push_back(instance);
      for (Rows& child : children) {
        // Rounding can leave a leaf that none of the instances reach.
        if (child.empty()) child.push_back(members[parent].front());
        cells[parent].children.push_back(static_cast<std::uint32_t>(cells.size()));
        cells.push_back({.level = cells[parent].level + 1});
        members.push_back(std::move(child));
      }
    }
  }
  tree.index(data, growth.threads);
  return tree;
}

void GeneralizationTree::index(const Dataset& data, unsigned threads) {
  std::vector<Rows> members(cells_.size());
  for (std::uint32_t instance = 0; instance < data.items.size(); ++instance) {
    for (std::size_t at = 0;; at = cells_[at].children[cells_[at].split.leaf(data.features(instance))]) {
      members[at].push_back(instance);
      if (cells_[at].children.empty()) break;
    }
  }
  const std::size_t limit = fair_share(members);
  parallel_for(cells_.size(), threads, [&](std::size_t at) {
    cells_[at].instances = static_cast<std::uint32_t>(members[at].size());
    cells_[at].exemplars = {cells_[at].metric, data, members[at], limit};
  });
}

GeneralizationTree::Evidence GeneralizationTree::evidence_in(const Cell& cell, ValueView features) const {
  if (!cell.children.empty()) {
    Evidence finer = evidence_in(cells_[cell.children[cell.split.leaf(features)]], features);
    if (finer.nearest() <= close_situation) return finer;
  }
  return {&cell, cell.exemplars.near(features)};
}

bool GeneralizationTree::restore(std::size_t features, std::size_t choices, std::size_t size) {
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    Cell& cell = cells_[index];
    const auto deeper = [&](std::uint32_t child) {
      return child > index && child < cells_.size() && cells_[child].level == cell.level + 1;
    };
    if (!cell.metric.sound(features) || cell.level > 1000 ||
        !cell.exemplars.restore(cell.metric, choices, size))
      return false;
    if (cell.children.empty()) continue;
    if (!cell.split.sound(features, cell.split.leaves().columns()) ||
        cell.children.size() != cell.split.leaves().rows() || !std::ranges::all_of(cell.children, deeper)) {
      return false;
    }
  }
  return !cells_.empty();
}

}  // namespace understudy::learner
