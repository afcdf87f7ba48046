// Grows a Skill's models from its lessons.
#include <algorithm>

#include "learner/skill/skill.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t most_entity_rows = 40'000;
constexpr std::size_t few_offsets = 60;
constexpr float weight_of_a_start = 8;

/// Rows about entities, which own their features.
struct EntityProblem {
  Matrix features;
  Problem problem;

  void add(const Lessons& lessons, std::size_t index, const Sensor& list, std::int32_t entity, float weight,
           Ballot& ballot) {
    const Example& example = lessons.example(index);
    const Question question{lessons.examples.layout(), lessons.actuator, example.situation,
                            lessons.examples.features()[lessons.items[index].acted]};
    const ValueView row = entity_question(question, list, entity, ballot);
    if (features.columns() == 0) {
      features = Matrix(0, row.size());
      problem.foremost = static_cast<std::uint32_t>(row.size() - question.features.size());
      for (const std::uint32_t feature : lessons.ignored)
        problem.ignored.push_back(problem.foremost + feature);
    }
    features.append(row);
    problem.weights.push_back(example.weight * weight);
    problem.folds.push_back(lessons.fold(index));
  }

  const Problem& finished() {
    for (std::size_t row = 0; row < features.rows(); ++row) problem.inputs.emplace_back(features[row]);
    return problem;
  }
};

/// An entity's features come first, so the schema's zoom levels would be misplaced.
Growth for_entities(Growth growth) {
  growth.zoom_levels.clear();
  return growth;
}

Forest grow_scorer(const Lessons& lessons, std::uint32_t choice, const Sensor& list, const Growth& growth) {
  const Schema& schema = lessons.examples.layout().schema();
  std::array<std::size_t, 2> rows{};  // Of lessons with other choices, and with this one.
  for (std::size_t index = 0; index < lessons.items.size(); ++index) {
    rows[lessons.items[index].choice == choice ? 1 : 0] +=
        schema.rows(list, lessons.example(index).situation).size();
  }
  EntityProblem entities{.problem = {.targets = {.width = 2}}};
  Ballot ballot;
  Random random(growth.seed);
  for (std::size_t index = 0; index < lessons.items.size(); ++index) {
    const Lesson& lesson = lessons.items[index];
    const auto alike = static_cast<float>(rows[lesson.choice == choice ? 1 : 0]);
    const float chance = std::min(1.0F, static_cast<float>(most_entity_rows) / 2 / alike);
    if (!random.chance(chance)) continue;
    const auto count = static_cast<std::int32_t>(schema.rows(list, lessons.example(index).situation).size());
    for (std::int32_t entity = 0; entity < count; ++entity) {
      entities.add(lessons, index, list, entity, 1 / chance, ballot);
      entities.problem.targets.classes.push_back(lesson.choice == choice && lesson.entity == entity ? 1 : 0);
    }
  }
  return entities.features.rows() > 0 ? Forest::grow(entities.finished(), for_entities(growth)) : Forest{};
}

/// Where an action is held, the moment that it starts and the rarer choices count for more than their share
/// of the samples: a clone that misses them never gets going. Tuning then restores each choice's rate.
Problem emphasised(const Lessons& lessons) {
  Problem problem = lessons.choosing();
  Values counts(lessons.choices.size());
  std::vector<std::size_t> starts;
  for (std::size_t index = 0; index < problem.size(); ++index) {
    const Lesson& lesson = lessons.items[index];
    ++counts[lesson.choice];
    if (lesson.continues && lesson.choice != lessons.items[index - 1].choice) starts.push_back(index);
  }
  const auto size = static_cast<float>(problem.size());
  const float stress = std::min(weight_of_a_start, size / 4 / static_cast<float>(starts.size() + 1));
  if (stress <= 1 || !lessons.actuator.available_when.empty()) return problem;
  for (const std::size_t index : starts) problem.weights[index] *= stress;
  for (std::size_t index = 0; index < problem.size(); ++index)
    problem.weights[index] *= std::sqrt(size / (counts[lessons.items[index].choice] + size / 100));
  return problem;
}

Skill::Choice grow_choice(const Lessons& lessons, std::uint32_t choice, bool with_trees,
                          const Growth& growth) {
  Skill::Choice grown{.frame = lessons.choices[choice]};
  const Lessons own = lessons.where([&](std::size_t index) { return lessons.items[index].choice == choice; });
  if (own.items.empty()) return grown;
  grown.taught = true;
  // A few offsets from an anchor say where the teacher usually aims, but not what that depends on.
  const bool few =
      lessons.actuator.kind == Kind::point && grown.frame.sensor != none && own.items.size() < few_offsets;
  const Schema& schema = lessons.examples.layout().schema();
  if (!grown.frame.is_list(schema)) {
    Problem problem = own.measuring();
    if (!lessons.ignored_in_aiming[choice].empty()) problem.ignored = lessons.ignored_in_aiming[choice];
    grown.amount = Amount::learn(problem, lessons.tolerance, growth, with_trees && !few);
    return grown;
  }
  const Sensor& list = schema.sensors()[grown.frame.sensor];
  EntityProblem aimed{.problem = {.targets = {own.offsets.columns(), {}, own.offsets}}};
  Ballot ballot;
  for (std::size_t index = 0; index < own.items.size(); ++index)
    aimed.add(own, index, list, own.items[index].entity, 1, ballot);
  grown.amount = Amount::learn(aimed.finished(), lessons.tolerance, for_entities(growth), with_trees && !few);
  if (with_trees) grown.scorer = grow_scorer(lessons, choice, list, growth);
  return grown;
}

}  // namespace

Skill Skill::grow(const Lessons& lessons, const LearnOptions& options, const Growth& growth) {
  Skill skill{.tolerance = lessons.tolerance, .lessons = lessons.items, .has_trees = options.tree};
  const Features& layout = lessons.examples.layout();
  skill.importance.assign(layout.size(), 1.0F / static_cast<float>(layout.size()));
  if (!skill.empty() && options.metric)
    skill.importance = Forest::importance_of(lessons.telling(), growth.seed);
  skill.scales = likeness_scales(skill.importance, lessons.examples.spreads(), lessons.ignored);
  if (skill.empty()) return skill;

  for (std::uint32_t choice = 0; choice < lessons.choices.size(); ++choice) {
    skill.choices.push_back(grow_choice(lessons, choice, options.tree, growth));
  }
  if (const Actuator& actuator = lessons.actuator;
      actuator.kind == Kind::point || actuator.kind == Kind::target) {
    const Choice& first = skill.choices[0];
    if (first.taught && (std::isnan(first.amount.usual()[0]) ||
                         (actuator.kind == Kind::target && first.frame.sensor == none)))
      skill.idle = 0;
  }
  const Lessons plain = lessons.where([&](std::size_t index) { return lessons.items[index].entity == none; });
  const auto varied = [&](const Lesson& lesson) { return lesson.choice != plain.items[0].choice; };
  if (options.tree && std::ranges::any_of(plain.items, varied))
    skill.chooser = Forest::grow(emphasised(plain), growth);
  if (!options.tree) skill.offsets = lessons.offsets;
  skill.tree = GeneralizationTree::grow(lessons.telling(), skill.importance, lessons.examples.spreads(),
                                        growth, options.tree);
  skill.graph = SituationGraph::grow(lessons, skill.scales, growth.seed);
  // The graph sees the situation as a whole, and so cannot tell when some entity makes a choice right.
  const auto of_entity = [&](Frame frame) { return frame.is_list(layout.schema()); };
  skill.graph.keeps_habits = options.graph && std::ranges::none_of(lessons.choices, of_entity);
  return skill;
}

bool Skill::sound(const Features& layout, const Actuator& actuator, std::size_t examples) const {
  const std::size_t features = layout.size();
  if (importance.size() != features || scales.size() != features || !calibration.sound(Signs{}.size()))
    return false;
  const Schema& schema = layout.schema();
  const auto sound_choice = [&](const Choice& choice) {
    const Frame frame = choice.frame;
    if (frame.sensor != none && (static_cast<std::size_t>(frame.sensor) >= schema.sensors().size() ||
                                 !can_anchor(schema, schema.sensors()[frame.sensor], actuator))) {
      return false;
    }
    const std::size_t inputs =
        features + (frame.is_list(schema) ? layout.entity_size(schema.sensors()[frame.sensor]) + 1 : 0);
    return !choice.taught || (choice.amount.sound(inputs, actuator.size) && choice.scorer.sound(inputs, 2));
  };
  const auto earlier = [&](std::uint32_t rival) { return rival < schema.actuators().size(); };
  if (!std::ranges::all_of(rivals, earlier)) return false;
  const auto sound_lesson = [&](const Lesson& l) {
    return l.acted < examples && l.seen < examples && l.choice < choices.size() && choices[l.choice].taught;
  };
  return empty() || (std::ranges::all_of(choices, sound_choice) &&
                     std::ranges::all_of(lessons, sound_lesson) && chooser.sound(features, choices.size()) &&
                     tree.sound(features) && graph.sound(features, choices.size(), lessons.size()) &&
                     (has_trees || (offsets.rows() == lessons.size() && offsets.columns() == actuator.size)));
}

}  // namespace understudy::learner
