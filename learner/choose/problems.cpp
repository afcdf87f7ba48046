#include "learner/choose/problems.hpp"

#include "learner/label/echoes.hpp"
#include "learner/label/effects.hpp"

namespace understudy::learner {
namespace {

constexpr float most_stress = 20;
constexpr std::size_t most_choosing_rows = 40'000;

/// Collects rows whose inputs are made for the purpose.
class Posing {
 public:
  Posing(const Lessons& lessons, Targets targets)
      : lessons_(lessons), problem_{.targets = std::move(targets)} {}

  void add(std::size_t index, ValueView inputs, float weight, std::optional<std::uint32_t> answer) {
    if (inputs_.columns() == 0) inputs_ = Matrix(0, inputs.size());
    inputs_.append(inputs);
    problem_.add({}, lessons_.example(index).weight * weight, lessons_.fold(index),
                 lessons_.items[index].seen);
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
  const Lessons& lessons_;
  Problem problem_;
  Matrix inputs_;
};

ValueView inputs_for_entity(const Lessons& lessons, std::size_t index, Frame frame, std::int32_t entity,
                            Ballot& ballot) {
  const Question question = question_of(lessons, index);
  question.inputs(ballot.inputs);
  question.rank(frame, ballot.order);
  return question.entity_inputs(frame, entity, ballot);
}

}  // namespace

Question question_of(const Lessons& lessons, std::size_t index, const Trail* trail) {
  const Example& example = lessons.example(index);
  return {lessons.examples.perception(), lessons.actuator, example.situation,
          lessons.features(index),       example.action,   trail};
}

std::vector<Trail> trails_of(const Lessons& lessons) {
  std::vector<Trail> trails(lessons.items.size());
  for (std::size_t index = 1; index < trails.size(); ++index) {
    if (lessons.items[index].continues)
      (trails[index] = trails[index - 1]).advance(lessons.items[index - 1].choice, 1);
  }
  return trails;
}

// The moment at which a choice starts counts for more than its share: a clone that misses it never gets
// going.
Problem choosing_problem(const Lessons& lessons, std::uint64_t seed) {
  Random random(seed);
  Posing posing(lessons, {.width = lessons.choices.size()});
  Values inputs;
  const Effects effects(lessons);
  Rows strata;
  for (std::size_t index = 0; index < lessons.items.size(); ++index)
    strata.push_back(2 * lessons.items[index].choice + (lessons.changes_at(index) ? 1 : 0));
  const auto changes = static_cast<float>(
      std::ranges::count_if(strata, [](std::uint32_t stratum) { return stratum % 2 == 1; }));
  const float stress = lessons.passing() ? 1
                                         : std::clamp(static_cast<float>(strata.size()) / 2 / (changes + 1),
                                                      1.0F, most_stress);
  for (auto [index, weight] : stratified(strata, most_choosing_rows, random)) {
    if (lessons.changes_at(index)) weight *= stress;
    question_of(lessons, index).inputs(inputs);
    effects.stray(index, inputs, random);
    posing.add(index, inputs, weight, lessons.items[index].choice);
  }
  Problem problem = std::move(posing).finished(lessons.ignored());
  // What the sensors can tell is taken from them, or one actuator's slip would lead the others astray.
  problem.foremost = static_cast<std::uint32_t>(lessons.examples.perception().size());
  problem.standing = 0.5F;
  return problem;
}

Problem scoring_problem(const Lessons& lessons, std::uint32_t choice, std::uint64_t seed) {
  const Perception& perception = lessons.examples.perception();
  const Frame frame = lessons.choices[choice];
  const auto count_at = [&](std::size_t index) {
    return static_cast<std::int32_t>(
        lessons.example(index).situation[perception.schema().sensors()[frame.sensor].offset]);
  };
  Rows chosen;
  std::size_t entities = 1;
  for (std::size_t index = 0; index < lessons.items.size(); ++index) {
    chosen.push_back(lessons.items[index].choice == choice ? 1 : 0);
    entities += count_at(index);
  }
  Random random(seed);
  Posing posing(lessons, {.width = 2});
  Ballot ballot;
  for (const auto [index, weight] :
       stratified(chosen, most_choosing_rows * chosen.size() / entities + 1, random)) {
    for (std::int32_t entity = 0; entity < count_at(index); ++entity) {
      posing.add(index, inputs_for_entity(lessons, index, frame, entity, ballot), weight,
                 chosen[index] == 1 && lessons.items[index].entity == entity ? 1 : 0);
    }
  }
  return std::move(posing).finished(lessons.ignored(), perception.entity_size(frame.sensor) + 1);
}

Problem opening_problem(const Lessons& lessons, std::uint32_t choice, const Opening& opening,
                        std::uint64_t seed) {
  Rows chosen;
  for (const Lesson& lesson : lessons.items) chosen.push_back(lesson.choice == choice ? 1 : 0);
  Random random(seed);
  Posing posing(lessons, {.width = 2});
  Ballot ballot;
  for (const auto [index, weight] : stratified(chosen, most_choosing_rows, random)) {
    const Question question = question_of(lessons, index);
    question.inputs(ballot.inputs);
    posing.add(index, question.opening_inputs(lessons.choices[choice], opening, ballot), weight,
               chosen[index]);
  }
  return std::move(posing).finished(lessons.ignored(), Opening::Traits{}.size());
}

Problem measuring_problem(const Lessons& own, const Amount& amount, std::uint64_t seed) {
  const Perception& perception = own.examples.perception();
  const Frame frame = own.choices[own.items[0].choice];
  if (!frame.is_list(perception.schema())) {
    Problem problem = own.measuring();
    problem.targets = amount.targets_for(own.offsets);
    problem.ignored = echoes_in(own, own.measuring(), seed);
    return problem;
  }
  const std::size_t of_the_entity = perception.entity_size(frame.sensor) + 1;
  const std::size_t stride = stride_for(own.items.size(), most_choosing_rows);
  const Lessons some = own.where([&](std::size_t index) { return index % stride == 0; });
  Posing posing(some, amount.targets_for(some.offsets));
  Ballot ballot;
  for (std::size_t index = 0; index < some.items.size(); ++index) {
    const ValueView inputs = inputs_for_entity(some, index, frame, some.items[index].entity, ballot);
    posing.add(index, inputs.first(of_the_entity + perception.size()), 1, std::nullopt);
  }
  return std::move(posing).finished(perception.past_features(), of_the_entity);
}

Problem timing_problem(const Lessons& lessons, std::size_t limit, std::uint64_t seed,
                       const std::function<ValueView(std::size_t, const Trail&)>& inputs_of) {
  const std::vector<Trail> trails = trails_of(lessons);
  Rows changes;
  for (std::size_t index = 0; index < trails.size(); ++index)
    changes.push_back(lessons.items[index].choice != trails[index].choice() ? 1 : 0);
  Random random(seed);
  Posing posing(lessons, {.width = lessons.choices.size()});
  for (const auto [index, weight] : stratified(changes, limit, random))
    posing.add(index, inputs_of(index, trails[index]), weight, lessons.items[index].choice);
  return std::move(posing).finished({});
}

}  // namespace understudy::learner
