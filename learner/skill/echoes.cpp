#include "learner/skill/echoes.hpp"

#include <algorithm>

namespace understudy::learner {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr std::size_t fewest_lessons = 100;
constexpr std::size_t fewest_changes = 10;
constexpr double least_lag = 0.2;

/// The lessons at which the action changed; where it changes smoothly, those at which it changed most.
Indices changes_in(const Lessons& lessons, const Targets& targets) {
  std::vector<std::pair<float, std::uint32_t>> steps;
  for (std::uint32_t index = 0; index < lessons.items.size(); ++index) {
    if (!lessons.items[index].continues) continue;
    const float step = targets.discrete()
                           ? static_cast<float>(targets.classes[index] != targets.classes[index - 1])
                           : distance(targets.numbers[index], targets.numbers[index - 1]);
    if (step > 0) steps.emplace_back(step, index);
  }
  std::ranges::sort(steps, std::greater{});
  if (!targets.discrete()) steps.resize(std::min(steps.size(), lessons.items.size() / 10));
  Indices changes;
  for (std::size_t at = 0; at < steps.size(); at += stride_for(steps.size(), 2000))
    changes.push_back(steps[at].second);
  return changes;
}

/// A sensor's features, or one part of an array's.
std::vector<Indices> sensor_groups(const Features& layout) {
  std::vector<Indices> groups;
  for (std::uint32_t feature = 0; feature < layout.size(); ++feature) {
    const std::uint32_t sensor = layout.descriptions()[feature].sensor;
    const Kind kind = layout.schema().sensors()[sensor].kind;
    if (kind == Kind::entities) continue;
    if (groups.empty() || kind == Kind::array || layout.descriptions()[groups.back()[0]].sensor != sensor)
      groups.emplace_back();
    groups.back().push_back(feature);
  }
  return groups;
}

/// At a change, 1 if these features alone point to the old action, and -1 if they point to the new.
double lag_of(const Indices& features, const Problem& sample, const Problem& problem, const Indices& changes,
              int depth = 6) {
  Random random(1);
  std::vector<double> importance(features.size());
  const Tree tree =
      Tree::grow(Bins(sample.inputs, Bins::Grain::fine, features), sample.targets, sample.weighted_rows(),
                 {.max_depth = depth, .min_leaf = 20}, random, importance);
  const Targets& targets = problem.targets;
  double lag = 0;
  double size = 0;
  for (const std::uint32_t index : changes) {
    const ValueView predicted = tree.leaves()[tree.leaf(problem.inputs[index])];
    lag += targets.squared_error(predicted, index) - targets.squared_error(predicted, index - 1);
    size += targets.discrete() ? 2 : targets.squared_error(targets.numbers[index - 1], index);
  }
  return lag / size;
}

/// The share of the action's variation that is no longer explained without the features.
double cost_of_ignoring(const Indices& features, const Problem& sample, const Growth& growth) {
  Indices taught;
  Indices checked;
  for (std::uint32_t row = 0; row < sample.size(); ++row)
    (sample.folds[row] < 2 ? checked : taught).push_back(row);
  if (taught.empty() || checked.empty()) return 1;
  Problem training = sample.subset(taught);
  const Forest with = Forest::sketch(training, growth);
  training.ignored = features;
  const Forest without = Forest::sketch(training, growth);
  Random random(1);
  const Tree constant = Tree::grow(Bins(training.inputs, Bins::Grain::coarse, {0}), training.targets,
                                   training.weighted_rows(), {.max_depth = 0}, random, {});

  Forest::Scratch scratch;
  double lost = 0;
  double variation = 0;
  for (const std::uint32_t row : checked) {
    lost += sample.weights[row] *
            (without.squared_error(sample, row, scratch) - with.squared_error(sample, row, scratch));
    variation += sample.weights[row] * sample.targets.squared_error(constant.leaves()[0], row);
  }
  return lost / variation;
}

Indices echoes_in(const Lessons& lessons, const Problem& problem, const Growth& growth) {
  const Indices changes = changes_in(lessons, problem.targets);
  if (changes.size() < fewest_changes) return {};

  Random random(growth.seed);
  const Problem sample = thinned(problem, 5000, random);
  const Features& layout = lessons.examples.layout();
  Indices echoes;
  double worst = 0;
  const double lag_of_knowing_nothing = lag_of({0}, sample, problem, changes, 0);
  for (const Indices& group : sensor_groups(layout)) {
    const double lag = lag_of(group, sample, problem, changes) - lag_of_knowing_nothing;
    if (lag > least_lag) echoes.insert(echoes.end(), group.begin(), group.end());
    worst = std::max(worst, lag);
  }
  if (echoes.empty() || echoes.size() == layout.size()) return {};
  // The plainer the echo, the more it is worth paying to be rid of it.
  return cost_of_ignoring(echoes, sample, growth) < 0.12 + 0.35 * worst ? echoes : Indices{};
}

}  // namespace

bool repeats_last_action(const Lessons& lessons, const Sensor& sensor) {
  if (sensor.size != lessons.actuator.size) return false;
  std::size_t changes = 0;
  std::size_t repeats = 0;
  for (std::size_t index = 1; index < lessons.items.size(); ++index) {
    const ValueView before = lessons.actuator.in(lessons.example(index - 1).action);
    if (!lessons.items[index].continues ||
        same_values(before, lessons.actuator.in(lessons.example(index).action)))
      continue;
    ++changes;
    repeats += same_values(before, sensor.in(lessons.example(index).situation)) ? 1 : 0;
  }
  return changes >= fewest_changes && repeats > changes * 3 / 4;
}

Indices echoes_to_ignore(const Lessons& lessons, const Growth& growth) {
  if (lessons.items.size() < fewest_lessons || !lessons.actuator.available_when.empty()) return {};
  return echoes_in(lessons, lessons.telling(), growth);
}

std::vector<Indices> echoes_of_aims(const Lessons& lessons, const Growth& growth) {
  std::vector<Indices> echoes(lessons.choices.size());
  if (lessons.actuator.available_when.empty() || lessons.actuator.discrete()) return echoes;
  for (std::uint32_t choice = 0; choice < echoes.size(); ++choice) {
    if (lessons.choices[choice].is_list(lessons.examples.layout().schema())) continue;
    const Lessons own =
        lessons.where([&](std::size_t index) { return lessons.items[index].choice == choice; });
    if (own.items.size() >= fewest_lessons && !std::isnan(own.offsets[0][0]))
      echoes[choice] = echoes_in(own, own.measuring(), growth);
  }
  return echoes;
}

}  // namespace understudy::learner
