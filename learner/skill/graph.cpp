#include "learner/skill/graph.hpp"

#include <algorithm>
#include <numeric>

#include "learner/skill/neighbours.hpp"

namespace understudy::learner {
namespace {

constexpr std::uint32_t fewest_for_a_habit = 20;
constexpr float enough_occasions = 10;
constexpr float least_reliability = 0.8F;

float occasions(ValueView counts) {
  return std::accumulate(counts.begin(), counts.end(), 0.0F);
}

/// The last one to four runs, each with and without the node at which the oldest began.
std::array<std::uint64_t, 8> contexts(const Trail& trail) {
  std::array<std::uint64_t, 8> keys{};
  std::uint64_t key = 0;
  for (std::size_t back = 0; back < trail.runs.size(); ++back) {
    keys[2 * back] = key = Random(key, trail.runs[back].choice).next();
    keys[2 * back + 1] = Random(~key, trail.runs[back].first_node).next();
  }
  return keys;
}

}  // namespace

void Trail::advance(std::uint32_t to_node, std::uint32_t choice) {
  if (choice != runs[0].choice) {
    std::shift_right(runs.begin(), runs.end(), 1);
    runs[0] = {choice, to_node};
    length = 0;
  }
  ++length;
  node = to_node;
}

SituationGraph SituationGraph::grow(const Lessons& lessons, const Values& scales, std::uint64_t seed) {
  Random random(seed);
  const Problem problem = thinned(lessons.telling(), 10'000, random);
  std::vector<double> importance(scales.size());
  const TreeShape shape{.max_depth = 14, .min_leaf = 5 + problem.size() / 1000, .significant_only = true};
  SituationGraph graph;
  graph.merge_ =
      Tree::grow(Bins(problem), problem.targets, problem.weighted_rows(), shape, random, importance);
  graph.nodes_.assign(graph.merge_.leaves().rows(), {.shares = Values(lessons.choices.size())});

  std::vector<std::uint32_t> nodes(lessons.items.size());
  for (std::size_t index = 0; index < nodes.size(); ++index)
    nodes[index] = graph.node_of(lessons.features(index));
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    Node& node = graph.nodes_[nodes[index]];
    const std::uint32_t choice = lessons.items[index].choice;
    const std::uint32_t successor =
        index + 1 < nodes.size() && lessons.items[index + 1].continues ? nodes[index + 1] : nowhere;
    auto edge = std::ranges::find_if(
        node.edges, [&](const Edge& e) { return e.choice == choice && e.successor == successor; });
    if (edge == node.edges.end()) edge = node.edges.insert(edge, {choice, successor});
    ++edge->count;
    edge->lesson = index;
    ++node.count;
    node.shares[choice] += lessons.example(index).weight;
  }
  for (Node& node : graph.nodes_) {
    const float total = occasions(node.shares);
    for (float& share : node.shares) share = total > 0 ? share / total : 0;
  }
  graph.find_combinations(lessons, nodes);
  graph.find_habits(lessons, nodes, scales);
  return graph;
}

// A mixed node may only be a boundary that we have not resolved. It shows a habit if it stays mixed over a
// good part of all the teaching, or if its situations are practically one.
void SituationGraph::find_habits(const Lessons& lessons, const std::vector<std::uint32_t>& nodes,
                                 const Values& scales) {
  const std::size_t choices = lessons.choices.size();
  std::vector<float> stray(nodes_.size());
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const ValueView other = lessons.features(nodes_[nodes[index]].edges.front().lesson);
    stray[nodes[index]] += scaled_distance(lessons.features(index), other, scales);
  }
  for (std::size_t at = 0; at < nodes_.size(); ++at) {
    Node& node = nodes_[at];
    const bool broad = node.count * std::size_t{20} >= nodes.size() && std::ranges::max(node.shares) < 0.9F;
    const bool tight = stray[at] < static_cast<float>(node.count) * same_situation / 2;
    if (node.count >= fewest_for_a_habit && (broad || tight))
      node.habit = node.habit_between_combinations = Matrix(choices + 2, choices);
  }
  Trail trail;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Lesson& lesson = lessons.items[index];
    if (!lesson.continues) trail = {};
    const auto count_in = [&](Matrix& habit) {
      habit[trail.node == nodes[index] ? trail.runs[0].choice : choices][lesson.choice] +=
          lessons.example(index).weight;
      habit[choices + 1][lesson.choice] += lessons.example(index).weight;
    };
    if (Node& node = nodes_[nodes[index]]; node.habit.rows() > 0) {
      count_in(node.habit);
      if (!next_in_combination(trail, nodes[index])) count_in(node.habit_between_combinations);
    }
    trail.advance(nodes[index], lesson.choice);
  }
  for (Node& node : nodes_) {
    if (node.habit.rows() == 0) continue;
    const ValueView in_all = node.habit[choices + 1];
    if (occasions(in_all) - std::ranges::max(in_all) < 3) node.habit = {};
    if (node.habit.rows() == 0 || occasions(node.habit_between_combinations[choices + 1]) == 0)
      node.habit_between_combinations = {};
  }
}

ValueView SituationGraph::habit(const Trail& trail, std::uint32_t node) const {
  const Matrix& habit = follows_combinations ? nodes_[node].habit_between_combinations : nodes_[node].habit;
  if (!keeps_habits || habit.rows() == 0) return {};
  const std::size_t choices = habit.columns();
  const ValueView counts =
      habit[trail.node == node && trail.runs[0].choice < choices ? trail.runs[0].choice : choices];
  // The order of choices means something only if it was seen on many visits.
  return std::min(occasions(habit[choices]), occasions(counts)) >= enough_occasions ? counts
                                                                                    : habit[choices + 1];
}

void SituationGraph::find_combinations(const Lessons& lessons, const std::vector<std::uint32_t>& nodes) {
  std::map<std::uint64_t, std::vector<Combination>> endings;
  Trail trail;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const Lesson& lesson = lessons.items[index];
    if (!lesson.continues) trail = {};
    if (trail.length > 0 && lesson.choice != trail.runs[0].choice) {
      for (const std::uint64_t key : contexts(trail)) endings[key].push_back({lesson.choice, trail.length});
    }
    trail.advance(nodes[index], lesson.choice);
  }
  for (auto& [key, seen] : endings) {
    std::ranges::sort(seen, {},
                      [](const Combination& ending) { return std::pair(ending.next, ending.length); });
    Combination usual = seen[seen.size() / 2];
    const auto alike = std::ranges::count_if(seen, [&](const Combination& ending) {
      return ending.next == usual.next &&
             std::max(ending.length, usual.length) - std::min(ending.length, usual.length) <=
                 usual.length / 4;
    });
    usual.reliability = static_cast<float>(alike) / static_cast<float>(seen.size() + 1);
    if (usual.reliability >= least_reliability) combinations_[key] = usual;
  }
}

std::optional<std::uint32_t> SituationGraph::next_in_combination(const Trail& trail,
                                                                 std::uint32_t node) const {
  if (trail.length == 0) return std::nullopt;
  const Combination* best = nullptr;
  for (const std::uint64_t key : contexts(trail)) {
    const auto found = combinations_.find(key);
    if (found != combinations_.end() && (best == nullptr || found->second.reliability > best->reliability))
      best = &found->second;
  }
  if (best == nullptr) return std::nullopt;
  const std::uint32_t choice = trail.length < best->length ? trail.runs[0].choice : best->next;
  const Values& shares = nodes_[node].shares;
  return choice < shares.size() && shares[choice] > 0 ? std::optional(choice) : std::nullopt;
}

bool SituationGraph::sound(std::size_t features, std::size_t choices, std::size_t lessons) const {
  const auto sound_edge = [&](const Edge& edge) {
    return edge.choice < choices && edge.lesson < lessons &&
           (edge.successor == nowhere || edge.successor < nodes_.size());
  };
  const auto sound_habit = [&](const Matrix& habit) {
    return habit.rows() == 0 || (habit.rows() == choices + 2 && habit.columns() == choices);
  };
  const auto sound_node = [&](const Node& node) {
    return node.shares.size() == choices && std::ranges::all_of(node.edges, sound_edge) &&
           sound_habit(node.habit) && sound_habit(node.habit_between_combinations);
  };
  return merge_.sound(features, merge_.leaves().columns()) && nodes_.size() == merge_.leaves().rows() &&
         std::ranges::all_of(nodes_, sound_node);
}

}  // namespace understudy::learner
