#include <algorithm>
#include <numeric>

#include "core/mirror.hpp"
#include "learner/choose/decider.hpp"
#include "learner/inspect.hpp"

namespace understudy {
namespace {

using namespace learner;

constexpr std::size_t most_listed = 5;

/// For each Voting::Reason.
constexpr std::array reasons{"the likeliest action",
                             "the teacher varies here",
                             "going on as the teacher did",
                             "following a recorded moment",
                             "the difficulty",
                             "the difficulty makes it slow to react",
                             "the difficulty makes it quick to react",
                             "moving as it practised in roll-outs"};

Moment moment_of(const Fit& fit, const Source& source, float distance) {
  const Episode& episode = *fit.episodes[source.episode];
  return {episode.recording, episode.id, fit.sample(source), source.mirrored, distance};
}

Moment moment_of(const Tail::Match& match) {
  const Episode& heading = match.entry->spell->heading;
  return {heading.recording, heading.id, match.entry->sample, match.view != match.entry->views.data(),
          match.distance};
}

void add_if_new(std::vector<Moment>& moments, Moment moment) {
  const auto same = [&](const Moment& other) {
    return other.recording == moment.recording && other.episode == moment.episode &&
           std::abs(other.sample.time - moment.sample.time) < moment_seconds;
  };
  if (std::ranges::none_of(moments, same)) moments.push_back(std::move(moment));
}

struct Suspect {
  std::uint32_t sensor = 0;
  Rows features;  ///< That are made from it.
  float importance = 0;
};

/// Trying a sensor takes a decision, so of very many, only those that the skill uses most are tried.
std::vector<Suspect> suspects(const Perception& perception, const Skill& skill) {
  constexpr std::size_t most = 200;
  std::vector<Suspect> all(perception.schema().sensors().size());
  for (std::uint32_t sensor = 0; sensor < all.size(); ++sensor) all[sensor].sensor = sensor;
  for (std::uint32_t feature = 0; feature < perception.present_size(); ++feature) {
    for (const std::uint32_t sensor : perception.description(feature).sensors) {
      all[sensor].features.push_back(feature);
      all[sensor].importance += skill.importance[feature];
    }
  }
  std::ranges::sort(all, {}, [](const Suspect& each) { return std::pair(-each.importance, each.sensor); });
  all.resize(std::min(all.size(), most));
  return all;
}

/// A sensor mattered by as much as the decision falls apart when that sensor reads as it did at other times.
std::vector<Explanation::Influence> influences(const Fit& fit, const Tail& tail, std::size_t actuator,
                                               ValueView situation, const Decider& decider) {
  const Voting& decided = decider.workings()[actuator].voting;
  const Schema& schema = fit.schema();
  const Skill& skill = fit.skills[actuator];
  const ValueView chosen = decided.value_of(decided.winner());
  const auto votes_for_chosen = [&](const Voting& voting) {
    float votes = 0;
    for (const Candidate& candidate : voting.candidates) {
      if (candidate.value != nowhere && agree(voting.value_of(candidate), chosen, skill.tolerance))
        votes += candidate.weight;
    }
    return votes;
  };

  Values losses(schema.sensors().size());
  Voting voting;
  Percept other;
  Random random(1);
  const std::vector<Suspect> tried = suspects(fit.perception, skill);
  // A shipped model has no other times to try, so it names the sensors that it relies on most.
  for (const Suspect& suspect : tried)
    losses[suspect.sensor] = skill.instances.empty() ? suspect.importance : 0;
  for (int round = 0; round < 24 && !skill.instances.empty(); ++round) {
    const Instance& instance = skill.instances[random.below(skill.instances.size())];
    fit.perception.perceive(fit.sample(fit.sources[instance.seen]).situation, other);
    for (const Suspect& suspect : tried) {
      Values mixed = decider.percept().row;
      for (const std::uint32_t feature : suspect.features) mixed[feature] = other.row[feature];
      skill.list({fit.perception, schema.actuators()[actuator], situation, mixed, decider.action(), nullptr,
                  tail.hidden()},
                 voting);
      losses[suspect.sensor] += std::max(0.0F, votes_for_chosen(decided) - votes_for_chosen(voting));
    }
  }
  // The list that an entity was picked from mattered through its rows, which the mixing above leaves alone.
  const Frame frame = skill.choices[decided.winner().choice].frame;
  if (frame.is_list(schema)) losses[frame.sensor] = std::max(std::ranges::max(losses), 1.0F);

  const float total = std::accumulate(losses.begin(), losses.end(), 0.0F);
  std::vector<Explanation::Influence> ranked;
  for (std::size_t sensor = 0; sensor < losses.size(); ++sensor) {
    if (losses[sensor] > 0.03F * total)
      ranked.push_back({schema.sensors()[sensor].name, losses[sensor] / total});
  }
  std::ranges::stable_sort(ranked, std::greater{}, &Explanation::Influence::share);
  ranked.resize(std::min(ranked.size(), most_listed));
  return ranked;
}

/// The clip that is being followed, or else the nearest moments at which the teacher chose the same, or
/// failing those the nearest of all.
std::vector<Moment> moments_behind(const Fit& fit, const Tail& tail, const Skill& skill, const Voting& voting,
                                   const Decider& decider) {
  if (decider.by_shipped()) return {};
  if (const Clips::Cursor& cursor = decider.cursor(); voting.reason == Voting::Reason::clip)
    return {
        moment_of(fit, fit.sources[cursor.moment + static_cast<std::size_t>(cursor.steps)], cursor.distance)};
  const Exemplars& exemplars = voting.evidence.cell->exemplars;
  const Neighbours::Found found = exemplars.near(decider.percept().row, Neighbours::most);
  std::vector<Moment> moments;
  for (const bool any_choice : {false, true}) {
    for (std::size_t at = 0; at < found.count && moments.size() < most_listed; ++at) {
      const Instance& instance = skill.instances[exemplars.instances[found.points[at]]];
      if (!instance.hidden_by(tail.hidden()) && (any_choice || instance.choice == voting.winner().choice))
        add_if_new(moments, moment_of(fit, fit.sources[instance.acted], found.distances[at]));
    }
    if (!moments.empty()) break;
  }
  return moments;
}

Explanation::Part explain_part(const Fit& fit, const Tail& tail, std::size_t actuator, ValueView situation,
                               const Decider& decider) {
  const Schema& schema = fit.schema();
  const Decider::Working& working = decider.workings()[actuator];
  const Voting& voting = working.voting;
  Explanation::Part part{.actuator = schema.actuators()[actuator].name, .quality = working.quality};
  if (working.overruled_by) {
    part.reason =
        working.overruled_by->entry->sample.correction ? "a fresh correction" : "a fresh demonstration";
    part.moments = {moment_of(*working.overruled_by)};
    return part;
  }
  if (!working.decided) {
    part.reason = working.available ? "never taught" : "not available";
    return part;
  }

  const Skill& skill = fit.skills[actuator];
  part.reason = reasons[static_cast<std::size_t>(voting.reason)];
  if (working.offer.taken > 0)
    part.reason = decider.dial.difficulty > 0 ? "the difficulty favours a better choice"
                                              : "the difficulty favours a poorer choice";
  part.zoom_level = voting.evidence.cell->level;
  part.sensors = influences(fit, tail, actuator, situation, decider);
  part.moments = moments_behind(fit, tail, skill, voting, decider);
  for (const Candidate& candidate : voting.candidates) {
    if (candidate.value == nowhere) continue;
    const Frame frame = skill.choices[candidate.choice].frame;
    std::string anchor = frame.sensor == none ? "" : schema.sensors()[frame.sensor].name;
    if (candidate.entity != none) anchor += "[" + std::to_string(candidate.entity) + "]";
    const ValueView value = voting.value_of(candidate);
    part.alternatives.push_back(
        {{value.begin(), value.end()}, candidate.weight, anchor, &candidate == &voting.winner()});
  }
  return part;
}

}  // namespace

Result<Explanation> explain(const Policy& policy, const Situation& situation, float difficulty) {
  if (const Status offered = Policy::check_difficulty(difficulty); !offered) return offered.error();
  Decider decider;
  decider.likeliest = true;
  decider.dial = {policy.tuning().get(), difficulty};
  return learner::explain(policy, situation, std::move(decider));
}

Result<Explanation> learner::explain(const Policy& policy, const Situation& situation, Decider decider) {
  if (const Status fits = policy.check(situation); !fits) return fits.error();
  const Policy::Reading now = policy.read();
  Explanation explanation{Action(policy.schema()),
                          decider.decide(now.fit, now.tail, situation.values(), decider.steps())};
  explanation.action.assign(decider.action());
  if (decider.verdict().familiarity < 0.8F)
    explanation.unfamiliar_sensor = policy.schema().sensors()[decider.verdict().strangest].name;
  for (std::size_t actuator = 0; actuator < now.fit.skills.size(); ++actuator) {
    explanation.parts.push_back(explain_part(decider.by_shipped() ? *now.fit.shipped : now.fit, now.tail,
                                             actuator, situation.values(), decider));
  }
  return explanation;
}

Result<std::vector<Moment>> similar(const Policy& policy, const Situation& situation, std::size_t count) {
  if (const Status fits = policy.check(situation); !fits) return fits.error();
  const Policy::Reading now = policy.read();
  const Fit& fit = now.fit;
  Values scales(fit.perception.size());
  for (const Skill& skill : fit.skills) {
    for (std::size_t feature = 0; feature < scales.size(); ++feature) {
      scales[feature] = std::hypot(scales[feature],
                                   skill.scales[feature] / std::sqrt(static_cast<float>(fit.skills.size())));
    }
  }
  Percept wanted;
  Percept other;
  Values reflected;
  fit.perception.perceive(situation.values(), wanted);
  const auto distance_to = [&](ValueView recorded) {
    fit.perception.perceive(recorded, other);
    return scaled_distance(wanted.row, other.row, scales);
  };

  const std::optional<Mirror> mirror = mirror_for(policy.schema(), {});
  std::vector<std::pair<float, const Source*>> fitted;
  for (const Source& source : fit.sources) {
    if (now.tail.forgetting && now.tail.forgetting->hidden[&source - fit.sources.data()]) continue;
    if (source.mirrored) mirror->reflect_situation(fit.sample(source).situation, reflected);
    fitted.emplace_back(distance_to(source.mirrored ? reflected : fit.sample(source).situation), &source);
  }
  std::ranges::sort(fitted);
  std::vector<Moment> candidates;
  for (std::size_t at = 0; at < fitted.size() && candidates.size() < count; ++at) {
    add_if_new(candidates, moment_of(fit, *fitted[at].second, fitted[at].first));
  }
  for (const auto& entry : now.tail.entries) {
    for (const Tail::View& view : entry->views) {
      candidates.push_back(moment_of({entry.get(), &view, distance_to(view.situation)}));
    }
  }
  std::ranges::stable_sort(candidates, {}, &Moment::distance);
  std::vector<Moment> moments;
  for (std::size_t at = 0; at < candidates.size() && moments.size() < count; ++at)
    add_if_new(moments, std::move(candidates[at]));
  return moments;
}

}  // namespace understudy
