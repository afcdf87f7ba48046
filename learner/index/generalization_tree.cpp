#include "learner/index/generalization_tree.hpp"

#include <algorithm>
#include <numeric>

#include "core/work.hpp"
#include "learner/score/boosting.hpp"

namespace understudy::learner {
namespace {

constexpr std::uint32_t learned_levels = 2;
constexpr int splits_a_level = 2;
constexpr std::size_t smallest_cell = 100;
/// A coarse cell is asked only when its finer ones, which hold every lesson, have none that is close.
constexpr std::size_t most_in_a_coarse_cell = 160'000;

template <class T>
std::vector<T> one_in(std::size_t stride, std::vector<T> items) {
  const std::size_t kept = (items.size() + stride - 1) / stride;
  for (std::size_t at = 0; at < kept; ++at) items[at] = items[at * stride];
  items.resize(kept);
  return items;
}

Tree split_cell(const Problem& whole, const std::vector<std::uint32_t>& declared, std::uint64_t seed) {
  Random random(seed);
  const Problem problem = declared.empty() ? thinned(whole, 2000, random) : whole;
  TreeShape shape{.max_depth = splits_a_level, .significant_only = true};
  shape.min_leaf = std::max<std::size_t>(1, smallest_cell * problem.size() / whole.size());
  // No leaf is big enough for a learned split, so only the declared ones are made.
  if (!declared.empty())
    shape = {.min_leaf = problem.size(), .forced = std::vector<std::uint32_t>(declared.size())};
  std::iota(shape.forced.begin(), shape.forced.end(), 0);
  std::vector<double> importance(problem.inputs[0].size());
  return Tree::grow(declared.empty() ? Bins(problem, Bins::Grain::coarse)
                                     : Bins(problem.inputs, Bins::Grain::fine, declared),
                    problem.targets, problem.weighted_rows(), shape, random, importance);
}

}  // namespace

GeneralizationTree GeneralizationTree::grow(const Problem& problem, const Values& importance,
                                            const Values& spreads, const Growth& growth) {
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
      cell.metric = Metric::of(local, spreads);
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
      for (const std::uint32_t lesson : members[parent])
        children[cells[parent].split.leaf(problem.inputs[lesson])].push_back(lesson);
      for (Rows& child : children) {
        // Rounding can leave a leaf that none of the lessons reach.
        if (child.empty()) child.push_back(members[parent].front());
        cells[parent].children.push_back(static_cast<std::uint32_t>(cells.size()));
        cells.push_back({.level = cells[parent].level + 1});
        members.push_back(std::move(child));
      }
    }
  }
  tree.index(problem.size(), [&](std::size_t lesson) { return problem.inputs[lesson]; }, growth.threads);
  return tree;
}

void GeneralizationTree::index(std::size_t lessons, const std::function<ValueView(std::size_t)>& features_of,
                               unsigned threads) {
  std::vector<std::vector<Metric::Point>> points(cells_.size());
  std::vector<Rows> members(cells_.size());
  for (std::uint32_t lesson = 0; lesson < lessons; ++lesson) {
    const ValueView features = features_of(lesson);
    for (std::size_t at = 0;; at = cells_[at].children[cells_[at].split.leaf(features)]) {
      points[at].push_back(cells_[at].metric.project(features));
      members[at].push_back(lesson);
      if (cells_[at].children.empty()) break;
    }
  }
  parallel_for(cells_.size(), threads, [&](std::size_t at) {
    Cell& cell = cells_[at];
    cell.lessons = members[at].size();
    const std::size_t stride = cell.children.empty() ? 1 : stride_for(cell.lessons, most_in_a_coarse_cell);
    cell.neighbours = {cell.metric, one_in(stride, std::move(points[at])),
                       one_in(stride, std::move(members[at]))};
  });
}

GeneralizationTree::Evidence GeneralizationTree::evidence_in(const Cell& cell, ValueView features) const {
  if (!cell.children.empty()) {
    const Evidence finer = evidence_in(cells_[cell.children[cell.split.leaf(features)]], features);
    if (finer.nearest() <= close_situation) return finer;
  }
  return {&cell, cell.neighbours.near(features)};
}

bool GeneralizationTree::sound(std::size_t features) const {
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const Cell& cell = cells_[index];
    const auto deeper = [&](std::uint32_t child) {
      return child > index && child < cells_.size() && cells_[child].level == cell.level + 1;
    };
    if (!cell.metric.sound(features) || cell.level > 1000) return false;
    if (cell.children.empty()) continue;
    if (!cell.split.sound(features, cell.split.leaves().columns()) ||
        cell.children.size() != cell.split.leaves().rows() || !std::ranges::all_of(cell.children, deeper)) {
      return false;
    }
  }
  return !cells_.empty();
}

}  // namespace understudy::learner
