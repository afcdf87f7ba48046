// The pipeline: label, perceive, train each skill, find clips, then judge.
#include "learner/fit.hpp"

#include <algorithm>

#include "core/archive.hpp"
#include "learner/choose/problems.hpp"
#include "learner/judge/rehearsal.hpp"
#include "learner/label/dataset.hpp"
#include "learner/label/echoes.hpp"
#include "learner/move/practice.hpp"
#include "learner/perceive/screening.hpp"

namespace understudy::learner {
namespace {

constexpr std::size_t enough_rehearsed = 2000;

Growth growth_for(const Features& layout, const LearnOptions& options, unsigned threads) {
  Growth growth{options.seed, threads, options.metric};
  for (const std::string& name : layout.schema().spec().zoom) {
    Rows& level = growth.zoom_levels.emplace_back();
    for (std::uint32_t feature = 0; feature < layout.size(); ++feature) {
      if (layout.schema().sensors()[layout.descriptions()[feature].sensors[0]].name == name)
        level.push_back(feature);
    }
  }
  return growth;
}

/// The instances of the choice that has the most offsets to learn, if any has.
std::optional<Dataset> freest_choice(const Dataset& data) {
  std::optional<Dataset> freest;
  for (std::uint32_t choice = 0; choice < data.choices.size() && !data.actuator.discrete(); ++choice) {
    Dataset own = data.of_choice(choice);
    if (own.items.size() > (freest ? freest->items.size() : 0) &&
        !Amount(own.offsets, own.tolerance, 0).fixed())
      freest.emplace(std::move(own));
  }
  return freest;
}

/// Adds the relations and recollections that help any actuator to choose, time or measure.
void widen(const std::vector<Dataset>& all, const Examples& examples, const Growth& growth,
           Perception& perception) {
  Described<Relation> tendencies;
  for (const Dataset& data : all) std::ranges::move(tendencies_of(data), std::back_inserter(tendencies));
  const Screening screening(examples, tendencies, growth.seed);
  std::vector<Screening::Verdict> verdicts(4 * all.size());
  parallel_for(verdicts.size(), growth.threads, [&](std::size_t job) {
    const Dataset& data = all[job / 4];
    const bool of_the_past = job % 2 == 1;
    if (job % 4 >= 2) {
      if (const std::optional<Dataset> own = freest_choice(data))
        verdicts[job] = of_the_past ? screening.try_recollections(own->measuring())
                                    : screening.try_relations(own->measuring());
    } else if (data.choices.size() > 1 && !of_the_past) {
      verdicts[job] = screening.try_relations(data.choosing());
    } else if (data.choices.size() > 1) {
      Values inputs;
      verdicts[job] = screening.try_recollections(
          timing_problem(data, 5500, growth.seed, [&](std::size_t index, const Trail& trail) -> ValueView {
            query_of(data, index).inputs(inputs);
            trail.describe(data.choices.size(), examples.beat(), inputs);
            return inputs;
          }));
    }
  });
  screening.keep(verdicts, perception);
}

/// Of each of the schema's features, from 0 to 1. A relation counts for all the sensors that it is made from.
Values relevance_of(const std::vector<Skill>& skills, const Perception& perception) {
  const std::size_t count = perception.layout().size();
  Values relevance(count);
  Values by_relations(perception.schema().sensors().size());
  for (std::size_t feature = 0; feature < perception.present_size(); ++feature) {
    float most = 0;
    for (const Skill& skill : skills)
      most = std::max(most, skill.empty()
                                ? 0
                                : std::min(1.0F, 2 * skill.importance[feature] * static_cast<float>(count)));
    if (feature < count) relevance[feature] = most;
    for (const std::uint32_t sensor : feature < count ? Rows{} : perception.description(feature).sensors)
      by_relations[sensor] = std::max(by_relations[sensor], most);
  }
  for (const Skill& skill : skills) {
    for (const Skill::Choice& choice : skill.choices) {
      if (choice.frame.is_list(perception.schema())) by_relations[choice.frame.sensor] = 1;
    }
  }
  for (std::size_t feature = 0; feature < count; ++feature) {
    relevance[feature] =
        std::max(relevance[feature], by_relations[perception.description(feature).sensors[0]]);
    if (relevance[feature] < 0.15F) relevance[feature] = 0;
  }
  return relevance;
}

/// Those whose values the teacher chose freely, and not from a few anchors or levels.
std::vector<Clips::Aim> free_aims(const Fit& fit, const std::vector<Dataset>& all) {
  std::vector<Clips::Aim> aims;
  for (const NamedSpot& aim : fit.perception.spots().aims) {
    const Dataset& data = all[aim.channel];
    std::size_t free = 0;
    double misses = 0;
    for (std::size_t index = 0; index < data.items.size(); ++index) {
      const Amount& amount = fit.skills[aim.channel].choices[data.items[index].choice].amount;
      if (amount.fixed()) continue;
      ++free;
      misses += distance(data.offsets[index], amount.usual());
    }
    if (2 * free <= data.items.size()) continue;
    aims.push_back({aim.spot});
    if (data.actuator.kind == Kind::point)
      aims.back().anchored_miss = static_cast<float>(misses / static_cast<double>(free));
  }
  return aims;
}

void take_episodes(Episodes episodes, const Schema& schema, const LearnOptions& options, Fit& fit) {
  fit.episodes = std::move(episodes);
  fit.sample_count = count_samples(fit.episodes);
  fit.step_seconds = step_seconds_of(fit.episodes);
  fit.sources = sources_of(fit.episodes, mirror_for(schema, options).has_value());
}

}  // namespace

Fit Fit::learn(const Schema& schema, Episodes episodes, const LearnOptions& options, unsigned threads,
               const Progress& progress, const Course& course) {
  // Roll-outs take far longer than all the rest.
  const bool moving = schema.mover() != nullptr && options.rollouts > 0;
  const double before_rollouts = moving ? 0.1 : 1;
  const auto report = [&](double share) {
    if (progress) progress(share * before_rollouts);
  };
  Fit fit;
  take_episodes(std::move(episodes), schema, options, fit);
  fit.perception = Perception(schema, ground_axis(schema, fit.episodes));
  Examples examples(fit.perception, fit.episodes, options);
  examples.perceive(threads);
  const Growth growth = growth_for(fit.layout(), options, threads);

  std::vector<Dataset> data;
  for (const Actuator& actuator : schema.actuators()) {
    Skill& skill = fit.skills.emplace_back(Skill{.rivals = rivals_of(examples, actuator)});
    // An actuator that is only sometimes available is used at that moment or not at all.
    if (actuator.available_when.empty()) skill.delay = options.reaction_delay.value_or(0);
    data.push_back(corrected(delayed(label(examples, actuator, skill.rivals, options.anchors), skill.delay),
                             options.seed));
  }
  report(0.1);
  widen(data, examples, growth, fit.perception);
  fit.perception.set_stand_ins(examples.perceive(threads));
  for (Dataset& each : data) {
    if (each.choices.size() > 1 && !each.passing())
      each.echoes = echoes_in(each, each.choosing(), options.seed);
  }
  report(0.2);

  const auto folds = static_cast<int>(
      examples.size() == 0
          ? 0
          : std::min<std::size_t>(enough_rehearsed * fold_count / (examples.size() + 1) + 1, 3));
  std::vector<Trained> trained;
  for (Skill& skill : fit.skills) {
    Trained& one = trained.emplace_back(train_skill(data[trained.size()], options, growth, folds));
    one.skill.rivals = skill.rivals;
    one.skill.delay = skill.delay;
    skill = std::move(one.skill);
    report(0.2 + 0.7 * static_cast<double>(trained.size()) / static_cast<double>(data.size()));
  }
  if (options.graph && options.tree) fit.clips = Clips::learn(examples, free_aims(fit, data), options.seed);
  rehearse(examples, trained, folds, fit);
  fit.coverage = Coverage::measure(examples, relevance_of(fit.skills, fit.perception), threads);

  Writer identity;
  identity(fit.perception);
  for (const Skill& skill : fit.skills) identity(skill.graph, skill.importance);
  fit.fingerprint = crc32(identity.bytes);
  report(1);
  if (!moving) return fit;

  Practice practice{options, threads, course.start != nullptr ? &course.start->movement : nullptr};
  if (progress) practice.progress = [&](double share) { progress(std::lerp(before_rollouts, 1.0, share)); };
  const std::uint64_t unmoving = fit.fingerprint;
  const auto take = [&](Movement movement) {
    fit.movement = std::move(movement);
    fit.fingerprint = unmoving + crc32(serialised(fit.movement));
  };
  if (course.draft) {
    practice.draft = [&](const Movement& movement) {
      take(movement);
      course.draft(fit);
    };
  }
  take(practice.learn(examples, fit.episodes));
  return fit;
}

bool Fit::restore(const Schema& schema) {
  if (skills.size() != schema.actuators().size() || report.faults.size() != skills.size() ||
      !perception.restore(schema) || !clips.sound(perception) || !coverage.restore(schema) ||
      !joint.sound(1) || !movement.restore(schema) ||
      (step_seconds && !(*step_seconds > 0 && std::isfinite(*step_seconds))))
    return false;
  clips.index();
  for (std::size_t index = 0; index < skills.size(); ++index) {
    const Actuator& actuator = schema.actuators()[index];
    if (!skills[index].restore(perception, actuator) || (actuator.discrete() && clips.steers(actuator)))
      return false;
  }
  return true;
}

bool Fit::restore(const Schema& schema, Episodes taught, const LearnOptions& options) {
  take_episodes(std::move(taught), schema, options, *this);
  return restore(schema) && (clips.empty() || clips.moments() == sources.size()) &&
         std::ranges::all_of(skills, [&](const Skill& skill) { return skill.traces_to(sources.size()); });
}

bool Fit::same_part(std::size_t actuator, ValueView a, ValueView b) const {
  const Actuator& own = schema().actuators()[actuator];
  return agree(own.in(a), own.in(b), skills[actuator].tolerance);
}

bool Fit::same_action(ValueView a, ValueView b) const {
  for (std::size_t actuator = 0; actuator < skills.size(); ++actuator) {
    if (!same_part(actuator, a, b)) return false;
  }
  return true;
}

}  // namespace understudy::learner
