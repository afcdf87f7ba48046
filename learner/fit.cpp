#include "learner/fit.hpp"

#include <algorithm>
#include <bit>

namespace understudy::learner {
namespace {

Growth growth_for(const Features& layout, const LearnOptions& options, unsigned threads) {
  Growth growth{options.seed, threads, options.metric};
  // A schema that has anchors, lists or flags has said what matters, and the trees make more of that.
  const auto is_bare = [](const Sensor& sensor) {
    return sensor.kind == Kind::array || sensor.kind == Kind::number;
  };
  growth.with_network = options.metric && std::ranges::all_of(layout.schema().sensors(), is_bare);
  for (const std::string& name : layout.schema().spec().zoom) {
    std::vector<std::uint32_t>& level = growth.zoom_levels.emplace_back();
    for (std::uint32_t feature = 0; feature < layout.size(); ++feature) {
      if (layout.schema().sensors()[layout.descriptions()[feature].sensor].name == name)
        level.push_back(feature);
    }
  }
  return growth;
}

/// A feature that never varied counts in full, since nothing shows that it does not matter.
Values relevance_of(const std::vector<Skill>& skills, const Examples& examples) {
  const std::size_t count = examples.layout().size();
  Values relevance(count);
  for (std::size_t feature = 0; feature < count; ++feature) {
    for (const Skill& skill : skills) {
      if (!skill.empty())
        relevance[feature] = std::max(
            relevance[feature], std::min(1.0F, 2 * skill.importance[feature] * static_cast<float>(count)));
    }
    if (relevance[feature] < 0.15F) relevance[feature] = 0;
    if (examples.spreads()[feature] == 0) relevance[feature] = 1;
  }
  return relevance;
}

/// Only an actuator that draws by habit needs them: elsewhere the situation keeps the actuators in step.
void add_clashes(const std::vector<Skill>& skills, std::size_t example_count, std::vector<Clash>& clashes) {
  const auto actuator = static_cast<std::uint32_t>(skills.size() - 1);
  const Skill& skill = skills.back();
  if (std::ranges::none_of(skill.graph.nodes(), [](const auto& node) { return node.habit.rows() > 0; }))
    return;
  for (std::uint32_t earlier = 0; earlier < actuator; ++earlier) {
    std::vector<std::uint32_t> made(example_count, nowhere);
    for (const Lesson& lesson : skills[earlier].lessons) made[lesson.acted] = lesson.choice;
    Matrix together(skill.choices.size(), skills[earlier].choices.size());
    Values own(together.rows());
    Values other(together.columns());
    for (const Lesson& lesson : skill.lessons) {
      if (made[lesson.acted] == nowhere) continue;
      ++together[lesson.choice][made[lesson.acted]];
      ++own[lesson.choice];
      ++other[made[lesson.acted]];
    }
    for (std::uint32_t choice = 0; choice < together.rows(); ++choice) {
      for (std::uint32_t earlier_choice = 0; earlier_choice < other.size(); ++earlier_choice) {
        const float expected = own[choice] * other[earlier_choice] / static_cast<float>(skill.lessons.size());
        if (together[choice][earlier_choice] == 0 && expected >= 5)
          clashes.push_back({actuator, choice, earlier, earlier_choice});
      }
    }
  }
}

std::uint64_t fingerprint_of(const std::vector<Skill>& skills) {
  std::uint64_t print = 0;
  for (const Skill& skill : skills) {
    print = Random(print, skill.choices.size()).next();
    for (const SituationGraph::Node& node : skill.graph.nodes()) {
      print = Random(print, node.count).next();
      for (const float share : node.shares) print = Random(print, std::bit_cast<std::uint32_t>(share)).next();
    }
  }
  return print;
}

/// The outcomes of all the actuators on one example.
struct JointOutcome {
  float quality = 1;
  bool agreed = true;
  std::size_t actuators = 0;
};

}  // namespace

Fit Fit::learn(const Schema& schema, Episodes episodes, const LearnOptions& options, unsigned threads,
               const Progress& progress) {
  Fit fit{.layout = Features(schema), .episodes = std::move(episodes)};
  const Examples examples(fit.layout, fit.episodes, options, threads);
  fit.sample_count = count_samples(fit.episodes);
  fit.sources = sources_of(fit.episodes, mirror_for(schema, options).has_value());
  const Growth growth = growth_for(fit.layout, options, threads);

  std::vector<JointOutcome> joint(examples.size());
  int folds_checked = fold_count;  // For every actuator: only those are a fair sample.
  const auto actuators = static_cast<double>(schema.actuators().size());
  for (const Actuator& actuator : schema.actuators()) {
    std::vector<Outcome> outcomes;
    const auto done = static_cast<double>(fit.skills.size());
    const Progress within = [&](double share) {
      if (progress) progress((done + share) / actuators);
    };
    fit.skills.push_back(learn_skill(examples, actuator, options, growth, within, outcomes));
    add_clashes(fit.skills, examples.size(), fit.clashes);
    if (!outcomes.empty())
      folds_checked = std::min(folds_checked, examples[outcomes.back().example].fold + 1);
    for (const Outcome& outcome : outcomes) {
      JointOutcome& all = joint[outcome.example];
      all = {all.quality * outcome.quality, all.agreed && outcome.agreed, all.actuators + 1};
    }
  }
  fit.coverage = Coverage::measure(examples, relevance_of(fit.skills, examples), threads);

  Matrix signs(0, 1);
  std::vector<bool> agreed;
  for (std::size_t row = 0; row < joint.size(); ++row) {
    const auto available = [&](const Actuator& actuator) {
      return schema.available(actuator, examples[row].situation) &&
             !any_in_use(schema, fit.skills[&actuator - schema.actuators().data()].rivals,
                         examples[row].action);
    };
    if (examples[row].fold >= folds_checked || joint[row].actuators == 0 ||
        joint[row].actuators !=
            static_cast<std::size_t>(std::ranges::count_if(schema.actuators(), available))) {
      continue;
    }
    signs.append(std::array{logit(joint[row].quality)});
    agreed.push_back(joint[row].agreed);
  }
  if (fit.skills.size() > 1) fit.joint.fit(signs, agreed);
  if (!agreed.empty())
    fit.agreement = static_cast<float>(std::ranges::count(agreed, true)) / static_cast<float>(agreed.size());
  fit.fingerprint = fingerprint_of(fit.skills);
  return fit;
}

bool Fit::restore(const Schema& schema, Episodes taught, const LearnOptions& options, unsigned threads) {
  layout = Features(schema);
  episodes = std::move(taught);
  const std::optional<Mirror> mirror = mirror_for(schema, options);
  sample_count = count_samples(episodes);
  sources = sources_of(episodes, mirror.has_value());
  fingerprint = fingerprint_of(skills);
  if (skills.size() != schema.actuators().size() || !coverage.sound(schema) || !joint.sound(1)) return false;
  Values reflected;
  Values features;
  std::vector<std::uint32_t> order;
  const auto features_of = [&](const Source& source) -> ValueView {
    if (source.mirrored) mirror->reflect_situation(sample(source).situation, reflected);
    layout.extract(source.mirrored ? reflected : sample(source).situation, features, order);
    return features;
  };
  for (std::size_t index = 0; index < skills.size(); ++index) {
    Skill& skill = skills[index];
    if (!skill.sound(layout, schema.actuators()[index], sources.size())) return false;
    for (Skill::Choice& choice : skill.choices) {
      if (choice.taught) choice.amount.index();
    }
    const auto seen_in = [&](std::size_t lesson) { return features_of(sources[skill.lessons[lesson].seen]); };
    if (!skill.empty()) skill.tree.index(skill.lessons.size(), seen_in, threads);
  }
  return std::ranges::all_of(clashes, [&](const Clash& clash) {
    return clash.earlier_actuator < clash.actuator && clash.actuator < skills.size() &&
           clash.choice < skills[clash.actuator].choices.size();
  });
}

}  // namespace understudy::learner
