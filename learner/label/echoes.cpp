#include "learner/label/echoes.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <set>

#include "learner/score/model.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t fewest_instances = 100;
constexpr std::size_t fewest_changes = 10;
constexpr double least_lag = 0.2;
constexpr double most_lag = 1.5;
constexpr double least_worth_of_the_past = 0.05;

/// The instances at which the action changed; where it changes smoothly, those at which it changed most.
Rows changes_in(const Dataset& data, const Targets& targets) {
  std::vector<std::pair<float, std::uint32_t>> steps;
  for (std::uint32_t index = 0; index < data.items.size(); ++index) {
    if (!data.items[index].continues) continue;
    const float step = targets.discrete()
                           ? static_cast<float>(targets.classes[index] != targets.classes[index - 1])
                           : distance(targets.numbers[index], targets.numbers[index - 1]);
    if (step > 0) steps.emplace_back(step, index);
  }
  std::ranges::sort(steps, std::greater{});
  if (!targets.discrete()) steps.resize(std::min(steps.size(), data.items.size() / 10));
  Rows changes;
  for (std::size_t at = 0; at < steps.size(); at += stride_for(steps.size(), 2000))
    changes.push_back(steps[at].second);
  return changes;
}

/// A sensor's features, or one part of an array's, or one recollection.
std::vector<Rows> sensor_groups(const Perception& perception) {
  std::vector<Rows> groups;
  for (std::uint32_t feature = 0; feature < perception.layout().size(); ++feature) {
    const Rows& sensors = perception.description(feature).sensors;
    const Kind kind = perception.schema().sensors()[sensors[0]].kind;
    if (kind == Kind::entities) continue;
    if (groups.empty() || kind == Kind::array || perception.description(groups.back()[0]).sensors != sensors)
      groups.emplace_back();
    groups.back().push_back(feature);
  }
  for (const std::uint32_t feature : perception.past_features()) groups.push_back({feature});
  return groups;
}

/// With the relations and recollections that are made from a group's sensor.
Rows with_derived(Rows group, const Perception& perception) {
  const std::size_t count = perception.layout().size();
  for (auto feature = static_cast<std::uint32_t>(count); group[0] < count && feature < perception.size();
       ++feature) {
    if (std::ranges::count(perception.description(feature).sensors,
                           perception.description(group[0]).sensors[0]) > 0)
      group.push_back(feature);
  }
  return group;
}

/// At a change, 1 if these features alone point to the old action, and -1 if they point to the new.
double lag_of(const Rows& features, const Problem& sample, const Problem& problem, const Rows& changes,
              int depth = 6) {
  Random random(1);
  std::vector<double> importance(features.size());
  const Tree tree =
      Tree::grow(Bins(sample.inputs, Bins::Grain::fine, features), sample.targets, sample.weighted_rows(),
                 {.max_depth = depth, .min_leaf = 20}, random, importance);
  const Targets& targets = problem.targets;
  // What tells little of an amount cannot be copied, however it lags.
  if (const double variation = std::pow(length_of(spreads_of(sample.targets.numbers)), 2);
      depth > 0 && std::accumulate(importance.begin(), importance.end(), 0.0) <
                       0.3 * variation * std::accumulate(sample.weights.begin(), sample.weights.end(), 0.0))
    return std::numeric_limits<double>::lowest();
  double lag = 0;
  double size = 0;
  for (const std::uint32_t index : changes) {
    const ValueView predicted = tree.leaves()[tree.leaf(problem.inputs[index])];
    lag += targets.squared_error(predicted, index) - targets.squared_error(predicted, index - 1);
    size += targets.discrete() ? 2 : targets.squared_error(targets.numbers[index - 1], index);
  }
  return lag / size;
}

/// What is lost on held-out episodes without some features.
struct Cost {
  double overall = 1;     ///< As a share of the action's variation.
  double at_changes = 1;  ///< The added error where the action changes, which is where copying an echo fails.
};

Cost cost_of_ignoring(const Rows& features, const Problem& sample, const Problem& problem,
                      const Rows& changes, std::uint64_t seed) {
  const auto held_out = [](int fold) { return fold < 2; };
  const Rows taught = sample.rows_where(std::not_fn(held_out));
  const Rows checked = sample.rows_where(held_out);
  if (taught.empty() || checked.empty()) return {};
  Problem training = sample.subset(taught);
  const Model with = Model::sketch(training, seed);
  training.ignored = features;
  const Model without = Model::sketch(training, seed);
  Random random(1);
  const Tree constant = Tree::grow(Bins(training.inputs, Bins::Grain::coarse, {0}), training.targets,
                                   training.weighted_rows(), {.max_depth = 0}, random);

  Model::Scratch scratch;
  const auto lost_at = [&](const Problem& rows, std::uint32_t row) {
    const double error = rows.targets.squared_error(without.predict(rows.inputs[row], scratch), row);
    return error - rows.targets.squared_error(with.predict(rows.inputs[row], scratch), row);
  };
  Cost cost{0, 0};
  double variation = 0;
  for (const std::uint32_t row : checked) {
    cost.overall += sample.weights[row] * lost_at(sample, row);
    variation += sample.weights[row] * sample.targets.squared_error(constant.leaves()[0], row);
  }
  cost.overall /= variation;
  for (const std::uint32_t row : changes)
    cost.at_changes += held_out(problem.folds[row]) ? lost_at(problem, row) : 0;
  return cost;
}

}  // namespace

bool repeats_last_action(const Dataset& data, const Sensor& sensor) {
  if (sensor.size != data.actuator.size) return false;
  std::size_t changes = 0;
  std::size_t repeats = 0;
  for (std::size_t index = 1; index < data.items.size(); ++index) {
    const ValueView before = data.actuator.in(data.example(index - 1).action);
    if (!data.items[index].continues || same_values(before, data.actuator.in(data.example(index).action)))
      continue;
    ++changes;
    repeats += same_values(before, sensor.in(data.example(index).situation)) ? 1 : 0;
  }
  return changes >= fewest_changes && repeats > changes * 3 / 4;
}

Rows echoes_in(const Dataset& data, Problem problem, std::uint64_t seed) {
  const Perception& perception = data.examples.perception();
  const Rows changes = changes_in(data, problem.targets);
  problem.ignored.clear();
  if (data.items.size() < fewest_instances || changes.size() < fewest_changes)
    return problem.targets.discrete() ? Rows{} : perception.past_features();
  std::ranges::copy_if(perception.past_features(), std::back_inserter(problem.ignored),
                       [&](std::uint32_t feature) {
                         return !problem.targets.discrete() && perception.recollection(feature).of_action;
                       });

  Random random(seed);
  Problem sample = thinned(problem, 5000, random);
  // An amount is safer without the past, which can always echo it, so the past must earn its place.
  if (const Rows past = perception.past_features(); !problem.targets.discrete() && past != problem.ignored) {
    if (cost_of_ignoring(past, sample, problem, changes, seed).overall < least_worth_of_the_past)
      problem.ignored = past;
  }
  std::set echoes(problem.ignored.begin(), problem.ignored.end());
  double worst = 0;
  const double lag_of_knowing_nothing = lag_of({0}, sample, problem, changes, 0);
  for (const Rows& group : sensor_groups(perception)) {
    if (echoes.contains(group[0]) || (problem.targets.discrete() && group[0] >= perception.present_size()))
      continue;
    const double lag = lag_of(group, sample, problem, changes) - lag_of_knowing_nothing;
    // The past is never needed that much. In a steady loop of control the very causes seem to lag, by many
    // steps.
    const bool of_the_past = group[0] >= perception.present_size();
    if (lag > least_lag && of_the_past) problem.ignored.push_back(group[0]);
    if (lag <= least_lag || of_the_past || (lag > most_lag && !problem.targets.discrete())) continue;
    std::ranges::copy(with_derived(group, perception), std::inserter(echoes, echoes.end()));
    worst = std::max(worst, lag);
  }
  std::ranges::sort(problem.ignored);
  echoes.insert(problem.ignored.begin(), problem.ignored.end());
  const Rows found(echoes.begin(), echoes.end());
  if (found == problem.ignored || found.size() == perception.size()) return problem.ignored;
  sample.ignored = problem.ignored;
  // The plainer the echo of a choice, the more it is worth paying to be rid of it. An amount needs its
  // precision.
  const double worth = 0.12 + (problem.targets.discrete() ? 0.35 * worst : 0);
  const Cost cost = cost_of_ignoring(found, sample, problem, changes, seed);
  const bool misleading = problem.targets.discrete() || cost.at_changes < 0;
  return misleading && cost.overall < worth ? found : problem.ignored;
}

}  // namespace understudy::learner
