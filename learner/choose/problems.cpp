#include "learner/choose/problems.hpp"

#include "learner/label/echoes.hpp"
#include "learner/label/effects.hpp"

namespace understudy::learner {
namespace {

constexpr float most_stress = 30;
constexpr std::size_t most_choosing_rows = 40'000;

/// Collects rows whose inputs are made for the purpose.
class ProblemBuilder {
 public:
  /// Room is made for the `expected` rows, since growing a matrix holds it twice.
  ProblemBuilder(const Dataset& data, Targets targets, std::size_t expected = 0)
      : data_(data), problem_{.targets = std::move(targets)}, expected_(expected) {}

  void add(std::size_t index, ValueView inputs, float weight, std::optional<std::uint32_t> answer) {
    if (inputs_.columns() == 0) (inputs_ = Matrix(0, inputs.size())).reserve(expected_);
    inputs_.append(inputs);
    problem_.add({}, data_.example(index).weight * weight, data_.fold(index), data_.items[index].seen);
    if (answer) problem_.targets.classes.push_back(*answer);
  }

  /// The entity's own inputs, if there are any, come first. They are likelier to matter than the rest.
  Problem finished(const Rows& ignored, std::size_t of_the_entity = 0) && {
    problem_.own(std::move(inputs_));
    problem_.foremost = static_cast<std::uint32_t>(of_the_entity);
    // Among many features, some always fit a handful of actions by chance.
    const auto acts = problem_.targets.discrete() ? std::ranges::count(problem_.targets.classes, 1)
                                                  : std::ssize(problem_.weights);
    if (of_the_entity > 0) problem_.standing = std::min(0.4F, static_cast<float>(acts + 1) / 200);
    for (const std::uint32_t feature : ignored) problem_.ignored.push_back(problem_.foremost + feature);
    return std::move(problem_);
  }

 private:
  const Dataset& data_;
  Problem problem_;
  std::size_t expected_;
  Matrix inputs_;
};

}  // namespace

Query query_of(const Dataset& data, std::size_t index, const Trail* trail) {
  const Example& example = data.example(index);
  return {data.examples.perception(),
          data.actuator,
          example.situation,
          data.features(index),
          example.action,
          trail,
          nullptr,
          data.examples.last_action(data.items[index].acted)};
}

std::vector<Trail> trails_of(const Dataset& data) {
  // As in play, a held choice starts afresh after a step on which the actuator was not available. Passing
  // chances have no timing, and their rates are matched from one chance to the next.
  const bool passing = data.passing();
  std::vector<Trail> trails(data.items.size());
  for (std::size_t index = 1; index < trails.size(); ++index) {
    if (data.items[index].continues && (passing || data.items[index].seen <= data.items[index - 1].seen + 1))
      (trails[index] = trails[index - 1]).advance(data.items[index - 1].choice, 1);
  }
  return trails;
}

// The moment at which a choice starts counts for more than its share: a clone that misses it never gets
// going.
Problem choosing_problem(const Dataset& data, std::uint64_t seed) {
  Random random(seed);
  Values inputs;
  const Effects effects(data);
  Rows strata;
  for (std::size_t index = 0; index < data.items.size(); ++index)
    strata.push_back(2 * data.items[index].choice + (data.changes_at(index) ? 1 : 0));
  const auto changes = static_cast<float>(
      std::ranges::count_if(strata, [](std::uint32_t stratum) { return stratum % 2 == 1; }));
  const float stress =
      data.passing() ? 1
                     : std::clamp(2 * static_cast<float>(strata.size()) / (changes + 1), 1.0F, most_stress);
  const std::vector<WeightedRow> rows = stratified(strata, most_choosing_rows, random);
  ProblemBuilder builder(data, {.width = data.choices.size()}, rows.size());
  for (auto [index, weight] : rows) {
    if (data.changes_at(index)) weight *= stress;
    query_of(data, index).inputs(inputs);
    effects.stray(index, inputs, random);
    builder.add(index, inputs, weight, data.items[index].choice);
  }
  Problem problem = std::move(builder).finished(data.ignored());
  // What the sensors can tell is taken from them, or one actuator's slip would lead the others astray.
  problem.foremost = static_cast<std::uint32_t>(data.examples.perception().size());
  problem.standing = 0.5F;
  return problem;
}

Problem scoring_problem(const Dataset& data, std::uint32_t choice, std::uint64_t seed) {
  const Perception& perception = data.examples.perception();
  const Frame frame = data.choices[choice];
  Rows chosen;
  std::size_t entities = 1;
  for (std::size_t index = 0; index < data.items.size(); ++index) {
    chosen.push_back(data.items[index].choice == choice ? 1 : 0);
    entities += query_of(data, index).count(frame);
  }
  Random random(seed);
  ProblemBuilder builder(data, {.width = 2});
  Voting voting;
  for (const auto [index, weight] :
       stratified(chosen, most_choosing_rows * chosen.size() / entities + 1, random)) {
    const Query query = query_of(data, index);
    query.begin(voting);
    for (std::int32_t entity = 0; entity < query.count(frame); ++entity) {
      builder.add(index, query.entity_inputs(frame, entity, voting), weight,
                  chosen[index] == 1 && data.items[index].entity == entity ? 1 : 0);
    }
  }
  return std::move(builder).finished(data.ignored(), perception.entity_size(frame.sensor));
}

// Most instances only keep to their entity, so the turns to a new one are the last to be thinned out.
Problem picking_problem(const Dataset& data, std::uint32_t choice, std::uint64_t seed) {
  const Frame frame = data.choices[choice];
  const std::vector<Trail> trails = trails_of(data);
  const Rows made =
      indices_where(trails.size(), [&](std::size_t at) { return data.items[at].choice == choice; });
  Rows turns;
  std::size_t entities = 1;
  for (const std::uint32_t index : made) {
    turns.push_back(
        query_of(data, index, &trails[index]).held_entity(frame, choice) != data.items[index].entity ? 1 : 0);
    entities += query_of(data, index).count(frame);
  }
  Random random(seed);
  ProblemBuilder builder(data, {.width = 2});
  Voting voting;
  for (const auto [at, weight] : stratified(turns, most_choosing_rows * made.size() / entities + 1, random)) {
    const Query query = query_of(data, made[at], &trails[made[at]]);
    query.begin(voting);
    const std::int32_t held = query.held_entity(frame, choice);
    for (std::int32_t entity = 0; entity < query.count(frame); ++entity) {
      builder.add(made[at], query.picking_inputs(frame, entity, held, voting), weight,
                  data.items[made[at]].entity == entity ? 1 : 0);
    }
  }
  return std::move(builder).finished(data.ignored(),
                                     data.examples.perception().entity_size(frame.sensor) + 1);
}

Problem opening_problem(const Dataset& data, std::uint32_t choice, const Opening& opening,
                        std::uint64_t seed) {
  Rows chosen;
  for (const Instance& instance : data.items) chosen.push_back(instance.choice == choice ? 1 : 0);
  Random random(seed);
  ProblemBuilder builder(data, {.width = 2});
  Voting voting;
  for (const auto [index, weight] : stratified(chosen, most_choosing_rows, random)) {
    const Query query = query_of(data, index);
    query.begin(voting);
    builder.add(index, query.opening_inputs(data.choices[choice], opening, voting), weight, chosen[index]);
  }
  return std::move(builder).finished(data.ignored(), Opening::Traits{}.size());
}

Problem measuring_problem(const Dataset& own, const Amount& amount, std::uint64_t seed) {
  const Perception& perception = own.examples.perception();
  const Frame frame = own.choices[own.items[0].choice];
  if (!frame.is_list(perception.schema())) {
    Problem problem = own.measuring();
    problem.targets = amount.targets_for(own.offsets);
    problem.ignored = echoes_in(own, own.measuring(), seed);
    return problem;
  }
  const std::size_t of_the_entity = perception.entity_size(frame.sensor);
  const std::size_t stride = stride_for(own.items.size(), most_choosing_rows);
  const Dataset some = own.where([&](std::size_t index) { return index % stride == 0; });
  ProblemBuilder builder(some, amount.targets_for(some.offsets));
  Voting voting;
  for (std::size_t index = 0; index < some.items.size(); ++index) {
    const Query query = query_of(some, index);
    query.begin(voting);
    const ValueView inputs = query.entity_inputs(frame, some.items[index].entity, voting);
    builder.add(index, inputs.first(of_the_entity + perception.size()), 1, std::nullopt);
  }
  return std::move(builder).finished(perception.past_features(), of_the_entity);
}

Problem timing_problem(const Dataset& data, std::size_t limit, std::uint64_t seed,
                       const std::function<ValueView(std::size_t, const Trail&)>& inputs_of) {
  const std::vector<Trail> trails = trails_of(data);
  Rows changes;
  for (std::size_t index = 0; index < trails.size(); ++index)
    changes.push_back(data.items[index].choice != trails[index].choice() ? 1 : 0);
  Random random(seed);
  const std::vector<WeightedRow> rows = stratified(changes, limit, random);
  ProblemBuilder builder(data, {.width = data.choices.size()}, rows.size());
  for (const auto [index, weight] : rows)
    builder.add(index, inputs_of(index, trails[index]), weight, data.items[index].choice);
  return std::move(builder).finished({});
}

}  // namespace understudy::learner
