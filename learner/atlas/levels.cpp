
#include <algorithm>

#include "learner/atlas/survey.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t coarsest_nodes = 6;
/// A node needs twins for this share of its samples, and this many, before they say anything of it.
constexpr float least_twin_share = 0.1F;
constexpr float fewest_twins = 5;

/// The leaves under one node of the merging tree.
struct Branch {
  std::size_t depth = 0;
  std::vector<std::uint32_t> leaves;
  double gain = 0;  ///< How much better its two halves tell the action than it does.
};

class Cutter {
 public:
  Cutter(const Fit& fit, std::size_t actuator, const std::vector<Site>& sites)
      : layout_(fit.perception),
        skill_(fit.skills[actuator]),
        actuator_(fit.schema().actuators()[actuator]),
        sites_(sites) {
    for (std::uint32_t leaf = 0; leaf < sites.size(); ++leaf)
      paths_.push_back(skill_.graph.merging.path_to(leaf));
  }

  std::vector<Atlas::Level> levels() const {
    std::vector<Branch> cut{weighed({.leaves = indices_below(sites_.size())})};
    std::vector<Atlas::Level> made;
    for (std::size_t wanted = coarsest_nodes; made.empty() || cut.size() < sites_.size(); wanted *= 2) {
      // The last level is never barely finer than the one before.
      const std::size_t size = 4 * wanted > 3 * sites_.size() ? sites_.size() : wanted;
      while (cut.size() < size) {
        const auto best = std::ranges::max_element(cut, {}, &Branch::gain);
        auto [low, high] = halves_of(*best);
        *best = weighed(std::move(high));
        cut.insert(best, weighed(std::move(low)));
      }
      made.push_back(level_of(cut));
    }
    return made;
  }

 private:
  using Moves = std::map<std::uint32_t, ActionSum>;  // By choice.

  std::array<Branch, 2> halves_of(const Branch& branch) const {
    std::array<Branch, 2> halves{{{branch.depth + 1}, {branch.depth + 1}}};
    for (const std::uint32_t leaf : branch.leaves) {
      const std::vector<Tree::Bound>& path = paths_[leaf];
      halves[branch.depth < path.size() && path[branch.depth].above ? 1 : 0].leaves.push_back(leaf);
    }
    return halves;
  }

  Branch weighed(Branch branch) const {
    if (branch.leaves.size() < 2) return {branch.depth, std::move(branch.leaves), -1};
    const Matrix& targets = skill_.graph.merging.leaves();
    Matrix means(2, targets.columns());
    std::array<float, 2> samples{1e-6F, 1e-6F};
    for (std::size_t side = 0; const Branch& half : halves_of(branch)) {
      for (const std::uint32_t leaf : half.leaves) {
        const auto weight = static_cast<float>(sites_[leaf].samples);
        samples[side] += weight;
        for (std::size_t part = 0; part < targets.columns(); ++part)
          means[side][part] += (targets[leaf][part] - means[side][part]) * weight / samples[side];
      }
      ++side;
    }
    const double gap = distance(means[0], means[1]);
    branch.gain = std::isnan(gap) ? 0 : gap * gap * samples[0] * samples[1] / (samples[0] + samples[1]);
    return branch;
  }

  /// The commonest first. Choices that read alike are one.
  std::vector<std::pair<std::string, std::size_t>> named(const Moves& moves) const {
    std::map<std::string, std::size_t> counts;
    for (const auto& [choice, sum] : moves)
      counts[name_of_action(layout_.schema(), actuator_, skill_, choice, sum)] += sum.count;
    std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) { return each.second; });
    return ranked;
  }

  Atlas::Node node_of(const Branch& branch) const {
    std::vector<Tree::Bound> path = paths_[branch.leaves.front()];
    path.resize(std::min(branch.depth, path.size()));
    const auto fullest = std::ranges::max(branch.leaves, {}, [&](auto leaf) { return sites_[leaf].samples; });
    Atlas::Node node{.conditions = conditions_of(layout_, path), .typical = sites_[fullest].typical};
    Moves moves;
    float twins = 0;
    float opposed = 0;
    for (const std::uint32_t leaf : branch.leaves) {
      const Site& site = sites_[leaf];
      node.samples += site.samples;
      node.quality += site.quality * static_cast<float>(site.samples);
      twins += site.twins;
      opposed += site.opposed;
      for (const auto& [key, sum] : site.moves) moves[key.second].add(sum);
    }
    const auto samples = static_cast<float>(std::max<std::size_t>(node.samples, 1));
    node.quality /= samples;
    if (twins >= std::max(fewest_twins, least_twin_share * samples)) node.contradiction = opposed / twins;
    for (auto& [action, count] : named(moves))
      node.actions.push_back({std::move(action), static_cast<float>(count) / samples});
    return node;
  }

  Atlas::Level level_of(const std::vector<Branch>& cut) const {
    Atlas::Level level{.merges = std::vector<std::size_t>(sites_.size())};
    for (std::size_t index = 0; index < cut.size(); ++index) {
      for (const std::uint32_t leaf : cut[index].leaves) level.merges[leaf] = index;
    }
    std::size_t departures = 0;
    std::size_t lone_departures = 0;
    for (std::size_t from = 0; from < cut.size(); ++from) {
      std::map<std::size_t, Moves> onward;
      std::size_t endings = 0;
      for (const std::uint32_t leaf : cut[from].leaves) {
        endings += sites_[leaf].endings;
        for (const auto& [key, sum] : sites_[leaf].moves) {
          if (key.first != nowhere) onward[level.merges[key.first]][key.second].add(sum);
        }
      }
      Atlas::Node& node = level.nodes.emplace_back(node_of(cut[from]));
      node.visits = node.samples;
      node.dead_end = cut.size() > 1 && endings == 0 && onward.size() == onward.count(from);
      for (const auto& [to, moves] : onward) {
        std::size_t total = 0;
        for (auto& [action, count] : named(moves)) {
          level.edges.push_back({from, to, std::move(action), count});
          total += count;
        }
        if (to == from) node.visits -= total;
        if (to != from) departures += total;
        if (to != from && total == 1) ++lone_departures;
      }
    }
    std::ranges::stable_sort(level.edges, std::greater{}, &Atlas::Edge::count);
    level.coverage =
        departures == 0 ? 0 : 1 - static_cast<float>(lone_departures) / static_cast<float>(departures);
    return level;
  }

  const Perception& layout_;
  const Skill& skill_;
  const Actuator& actuator_;
  const std::vector<Site>& sites_;
  std::vector<std::vector<Tree::Bound>> paths_;
};

}  // namespace

std::vector<Atlas::Level> levels_of(const Fit& fit, std::size_t actuator, const std::vector<Site>& sites) {
  return Cutter(fit, actuator, sites).levels();
}

}  // namespace understudy::learner
