// How a Skill decides: list, choose, then blend.
#include <algorithm>
#include <numeric>
#include <utility>

#include "learner/prefetch.hpp"
#include "learner/skill/skill.hpp"

namespace understudy::learner {
namespace {

/// Candidates past these are listed, but their actions are worked out only if the graph asks for them.
constexpr std::size_t most_worked_out = 6;
constexpr float least_worked_out = 0.03F;
/// The best way to act is worked out even against heavy odds, because a rare action may be favoured that
/// much.
constexpr float least_against_idling = 0.0005F;
/// Outside a habit, the votes that a combination's next step needs.
constexpr float least_for_a_combination = 0.15F;
/// Beside the trees' 1.
constexpr float neighbours_voice = 0.15F;

void add_votes(Ballot& ballot, std::uint32_t choice, std::int32_t entity, float weight) {
  auto listed = std::ranges::find_if(
      ballot.candidates, [&](const Candidate& c) { return c.choice == choice && c.entity == entity; });
  if (listed == ballot.candidates.end()) listed = ballot.candidates.insert(listed, {choice, entity});
  listed->weight += weight;
}

void normalise(Ballot& ballot) {
  float total = 0;
  for (const Candidate& candidate : ballot.candidates) total += candidate.weight;
  for (Candidate& candidate : ballot.candidates) candidate.weight = total > 0 ? candidate.weight / total : 0;
}

void drop_hidden(const Skill& skill, const std::vector<bool>& hidden, Neighbours::Found& found) {
  const std::size_t count = std::exchange(found.count, 0);
  for (std::size_t at = 0; at < count; ++at) {
    const Lesson& lesson = skill.lessons[found.points[at]];
    if (hidden[lesson.acted] || hidden[lesson.seen]) continue;
    found.points[found.count] = found.points[at];
    found.distances[found.count++] = found.distances[at];
  }
}

/// The list must have been ranked in `ballot.order`.
ValueView ranked_entity_question(const Question& question, const Sensor& list, std::int32_t entity,
                                 Ballot& ballot) {
  Values& row = ballot.entity_features;
  row.clear();
  question.layout.append_entity(list, question.layout.schema().rows(list, question.situation)[entity],
                                question.situation, row);
  row.push_back(static_cast<float>(std::ranges::find(ballot.order, entity) - ballot.order.begin()));
  row.insert(row.end(), question.features.begin(), question.features.end());
  return row;
}

/// Entities are scored first, and the other choices share what is left.
void count_trees(const Skill& skill, const Question& question, Ballot& ballot) {
  const Schema& schema = question.layout.schema();
  float left = 1;
  for (std::uint32_t index = 0; index < skill.choices.size(); ++index) {
    const Skill::Choice& choice = skill.choices[index];
    if (choice.scorer.empty() || !choice.frame.is_list(schema)) continue;
    const Sensor& list = schema.sensors()[choice.frame.sensor];
    question.layout.rank(list, question.situation, ballot.order);
    for (std::int32_t entity = 0; entity < std::ssize(ballot.order); ++entity) {
      const float chance =
          choice.scorer.predict(ranked_entity_question(question, list, entity, ballot), ballot.forest)[1];
      ballot.candidates.push_back({index, entity, chance + 1e-6F});
      left = std::max(0.0F, left - chance);
    }
  }
  const ValueView shares =
      skill.chooser.empty() ? ValueView{} : skill.chooser.predict(question.features, ballot.forest);
  for (std::uint32_t index = 0; index < skill.choices.size(); ++index) {
    if (!skill.choices[index].taught || skill.choices[index].frame.is_list(schema)) continue;
    ballot.candidates.push_back({index, none, left * (shares.empty() ? 1 : shares[index]) + 1e-7F});
  }
  normalise(ballot);
}

/// The nearest lessons vote too, the more the closer they are.
void count_neighbours(const Skill& skill, const Question& question, Ballot& ballot) {
  const Neighbours::Found& found = ballot.evidence.found;
  const auto closeness = [&](std::size_t at) { return 1 / (found.distances[at] + 0.02F); };
  float total = 0;
  for (std::size_t at = 0; at < found.count; ++at) total += closeness(at);
  const float voice = skill.has_trees
                          ? neighbours_voice * std::max(0.0F, 1 - ballot.evidence.nearest() / close_situation)
                          : 1;
  const Schema& schema = question.layout.schema();
  Frame ranked;
  for (std::size_t at = 0; at < found.count; ++at) {
    const Lesson& lesson = skill.lessons[found.points[at]];
    const Frame frame = skill.choices[lesson.choice].frame;
    std::int32_t entity = none;
    if (frame.is_list(schema)) {
      if (std::exchange(ranked, frame) != frame)
        question.layout.rank(schema.sensors()[frame.sensor], question.situation, ballot.order);
      if (lesson.rank >= ballot.order.size()) continue;
      entity = static_cast<std::int32_t>(ballot.order[lesson.rank]);
    }
    add_votes(ballot, lesson.choice, entity, voice * closeness(at) / total);
  }
  normalise(ballot);
}

std::uint32_t draw(ValueView weights, Random& random) {
  double left = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
  std::uint32_t index = 0;
  for (; index + 1 < weights.size(); ++index) {
    left -= weights[index];
    if (left < 0) break;
  }
  return index;
}

}  // namespace

ValueView entity_question(const Question& question, const Sensor& list, std::int32_t entity, Ballot& ballot) {
  question.layout.rank(list, question.situation, ballot.order);
  return ranked_entity_question(question, list, entity, ballot);
}

bool Skill::work_out(const Question& question, Candidate& candidate, Ballot& ballot) const {
  if (candidate.value != nowhere) return true;
  const Choice& choice = choices[candidate.choice];
  const Schema& schema = question.layout.schema();
  const bool of_entity = candidate.entity != none && choice.amount.has_model();
  const ValueView input =
      of_entity ? entity_question(question, schema.sensors()[choice.frame.sensor], candidate.entity, ballot)
                : question.features;
  candidate.certainty = choice.amount.predict(input, tolerance, ballot.forest, ballot.offset);
  if (!has_trees && !choice.amount.fixed()) {
    Values& votes = ballot.forest.votes;
    votes.clear();
    for (const std::uint32_t lesson :
         std::span(ballot.evidence.found.points).first(ballot.evidence.found.count)) {
      const ValueView offset = offsets[lesson];
      if (lessons[lesson].choice == candidate.choice) votes.insert(votes.end(), offset.begin(), offset.end());
    }
    if (!votes.empty())
      candidate.certainty = choice.amount.settle({votes, ballot.offset.size()}, tolerance, ballot.offset);
  }
  const std::size_t start = ballot.values.size();
  ballot.values.resize(start + ballot.offset.size());
  const Stage stage(question.layout, question.actuator, question.situation);
  if (!stage.to_value(choice.frame, candidate.entity, ballot.offset, std::span(ballot.values).subspan(start)))
    return false;
  candidate.value = static_cast<std::uint32_t>(start);
  candidate.pooled = candidate.weight;
  return true;
}

void Skill::list(const Question& question, Ballot& ballot) const {
  ballot.evidence = tree.evidence(question.features);
  for (std::size_t at = 0; at < ballot.evidence.found.count; ++at)
    prefetch(&lessons[ballot.evidence.found.points[at]]);
  if (question.hidden != nullptr) drop_hidden(*this, *question.hidden, ballot.evidence.found);
  ballot.node = graph.node_of(question.features);
  ballot.candidates.clear();
  ballot.values.clear();
  ballot.offset.resize(question.actuator.size);
  if (has_trees) count_trees(*this, question, ballot);
  count_neighbours(*this, question, ballot);
  std::ranges::sort(ballot.candidates, std::greater{},
                    [](const Candidate& c) { return std::tuple(c.weight, c.choice, c.entity); });

  std::size_t worked_out = 0;
  for (Candidate& candidate : ballot.candidates) {
    if (worked_out == most_worked_out ||
        (worked_out > 0 &&
         candidate.weight < (ballot.candidates[0].choice == idle && worked_out == 1 ? least_against_idling
                                                                                    : least_worked_out)))
      break;
    if (!work_out(question, candidate, ballot)) continue;
    ++worked_out;
    for (Candidate* earlier = ballot.candidates.data(); earlier != &candidate; ++earlier) {
      if (earlier->value == nowhere ||
          !agree(ballot.value_of(*earlier), ballot.value_of(candidate), tolerance))
        continue;
      earlier->pooled += candidate.weight;
      candidate.pooled += earlier->weight;
    }
  }
}

std::optional<std::uint32_t> Skill::continuation(const Trail& trail, const Ballot& ballot) const {
  const std::optional<std::uint32_t> next = graph.continuation(trail, ballot.node);
  if (!next || graph.nodes()[ballot.node].habit.rows() > 0) return next;
  const auto listed = std::ranges::find(ballot.candidates, *next, &Candidate::choice);
  return listed != ballot.candidates.end() && listed->weight >= least_for_a_combination ? next : std::nullopt;
}

bool Skill::choose(const Question& question, const Trail& trail, Random* random, Ballot& ballot) const {
  const auto take = [&](std::uint32_t choice, Ballot::Reason reason) {
    const auto listed = std::ranges::find(ballot.candidates, choice, &Candidate::choice);
    if (listed == ballot.candidates.end() || !work_out(question, *listed, ballot)) return false;
    ballot.chosen = listed - ballot.candidates.begin();
    ballot.reason = reason;
    return true;
  };
  if (const auto next = continuation(trail, ballot)) {
    if (take(*next, Ballot::Reason::combination)) return true;
  }
  if (const ValueView counts = graph.habit(trail, ballot.node); !counts.empty()) {
    Values& habit = ballot.habit;
    habit.assign(counts.begin(), counts.end());
    for (const std::uint32_t choice : ballot.barred) habit[choice] = 0;
    if (std::ranges::max(habit) == 0) {
      // The others have changed where this one would have stayed.
      habit.assign(graph.nodes()[ballot.node].shares.begin(), graph.nodes()[ballot.node].shares.end());
      for (const std::uint32_t choice : ballot.barred) habit[choice] *= 1e-6F;
    }
    const auto choice = random != nullptr
                            ? draw(habit, *random)
                            : static_cast<std::uint32_t>(std::ranges::max_element(habit) - habit.begin());
    ballot.habit_share = habit[choice] / std::accumulate(habit.begin(), habit.end(), 0.0F);
    if (take(choice, Ballot::Reason::habit)) return true;
  }
  // Whether to aim at all is settled first, or a vote split between anchors would lose to doing nothing.
  const auto idling = std::ranges::find(ballot.candidates, idle, &Candidate::choice);
  const bool may_idle = idling != ballot.candidates.end();
  if (may_idle && choices[idle].bias * idling->weight > 1 - idling->weight &&
      take(idle, Ballot::Reason::likeliest))
    return true;
  const auto best = std::ranges::max_element(ballot.candidates, {}, [&](const Candidate& c) {
    return c.value == nowhere ? -1 : c.choice == idle ? 0 : choices[c.choice].bias * (c.weight + c.pooled);
  });
  ballot.chosen = best - ballot.candidates.begin();
  ballot.reason = Ballot::Reason::likeliest;
  return best != ballot.candidates.end() && best->value != nowhere;
}

Skill::Signs Skill::signs(const Ballot& ballot) const {
  const Candidate& chosen = ballot.candidates[ballot.chosen];
  const bool combination = ballot.reason == Ballot::Reason::combination;
  const float share = combination ? 0.9F : chosen.pooled;
  return {logit(share * chosen.certainty.support),
          share,
          std::log(1 + 5 * chosen.certainty.spread),
          std::min(ballot.evidence.nearest(), 5.0F),
          combination ? 1.0F : 0.0F,
          logit(choices[chosen.choice].hit_rate)};
}

float Skill::quality(const Ballot& ballot) const {
  if (ballot.reason != Ballot::Reason::habit) return calibration.chance(signs(ballot));
  return ballot.habit_share * ballot.candidates[ballot.chosen].certainty.support;
}

}  // namespace understudy::learner
