#include "learner/atlas.hpp"

#include "learner/atlas/survey.hpp"

namespace understudy {

using namespace learner;

/// The little of a fit that finds a node, so that an old atlas does not keep a whole old fit alive.
struct Atlas::Finder {
  std::weak_ptr<const Fit> fit;
  Perception layout;
  std::vector<Tree> mergings;
};

namespace {

std::vector<Atlas::Cell> cells_of(const Perception& layout, const GeneralizationTree& tree) {
  std::vector<Atlas::Cell> cells(tree.cells().size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const GeneralizationTree::Cell& cell = tree.cells()[index];
    cells[index].samples = cell.instances;
    for (std::size_t at = 0; at < cell.metric.features.size(); ++at) {
      if (cell.metric.scales[at] <= 0) continue;
      cells[index].metric.push_back(
          {layout.description(cell.metric.features[at]).name, close_situation / cell.metric.scales[at]});
    }
    for (std::uint32_t leaf = 0; leaf < cell.children.size(); ++leaf) {
      cells[index].children.push_back(cell.children[leaf]);
      cells[cell.children[leaf]].conditions = conditions_of(layout, cell.split.path_to(leaf));
    }
  }
  return cells;
}

}  // namespace

Atlas::Atlas(const Policy& policy, const Progress& progress) {
  const std::shared_ptr<const Fit> fit = policy.fit();
  Finder finder{fit, fit->perception};
  for (std::size_t index = 0; index < fit->skills.size(); ++index) {
    const Skill& skill = fit->skills[index];
    Graph& graph = graphs_.emplace_back(Graph{policy.schema().actuators()[index].name});
    finder.mergings.push_back(skill.graph.merging);
    if (skill.empty()) continue;
    const Progress within = [&](double share) {
      if (progress) progress((static_cast<double>(index) + share) / static_cast<double>(fit->skills.size()));
    };
    graph.levels = levels_of(*fit, index, survey(*fit, index, within));
    graph.cells = cells_of(fit->perception, skill.tree);
  }
  finder_ = std::make_shared<const Finder>(std::move(finder));
  if (progress) progress(1);
}

const Schema& Atlas::schema() const {
  return finder_->layout.schema();
}

bool Atlas::describes(const Policy& policy) const {
  return finder_->fit.lock() == policy.fit();
}

std::optional<std::size_t> Atlas::node_of(ValueView situation, std::size_t graph, std::size_t level) const {
  if (level >= graphs_[graph].levels.size() || !schema().available(schema().actuators()[graph], situation))
    return std::nullopt;
  Percept percept;
  finder_->layout.perceive(situation, percept);
  return graphs_[graph].levels[level].merges[finder_->mergings[graph].leaf(percept.row)];
}

std::string text_of(const std::vector<Atlas::Condition>& conditions) {
  std::string text;
  for (const auto& [subject, test] : conditions)
    text.append(text.empty() ? "" : " and ").append(subject).append(" ").append(test);
  return text.empty() ? "any situation" : text;
}

}  // namespace understudy
