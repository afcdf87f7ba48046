// How a Skill decides: weigh, choose, then measure.
#include "learner/choose/skill.hpp"

#include <numeric>

#include "core/mask.hpp"

namespace understudy::learner {
namespace {

/// Candidates past these are listed, but their actions are worked out only if they are chosen.
constexpr std::size_t most_worked_out = 4;
constexpr float least_worked_out = 0.05F;
constexpr float least_sorted = 0.002F;
constexpr std::size_t most_earlier_actuators = 12;
/// No taught choice is ever quite impossible, or a clone whose usual anchor is gone would have none.
constexpr float least_chance = 1e-6F;
/// How often a clone that is stuck halves its faith in its model, for each further stretch of its patience.
constexpr float halvings_of_faith = 3;

void normalise(std::span<float> weights) {
  const float total = std::accumulate(weights.begin(), weights.end(), 0.0F);
  for (float& weight : weights) weight = total > 0 ? weight / total : 0;
}

/// Whole powers are the usual ones, and far quicker.
float raised(float base, float power) {
  if (power != 8) return power == 1 ? base : std::pow(base, power);
  for (int squaring = 0; squaring < 3; ++squaring) base *= base;
  return base;
}

void share_out(Ballot& ballot) {
  float total = 0;
  for (const Candidate& candidate : ballot.candidates) total += candidate.weight;
  std::ranges::fill(ballot.shares, 0);
  for (Candidate& candidate : ballot.candidates) {
    candidate.weight = total > 0 ? candidate.weight / total : 0;
    ballot.shares[candidate.choice] += candidate.weight;
  }
}

void drop_hidden(const Skill& skill, const std::vector<bool>& hidden,
                 GeneralizationTree::Evidence& evidence) {
  Neighbours::Found& found = evidence.found;
  const std::size_t count = std::exchange(found.count, 0);
  for (std::size_t at = 0; at < count; ++at) {
    const Lesson& lesson = skill.lessons[evidence.cell->exemplars.lessons[found.points[at]]];
    if (lesson.hidden_by(&hidden)) continue;
    found.points[found.count] = found.points[at];
    found.distances[found.count++] = found.distances[at];
  }
}

/// The nearest lessons vote too, the more the closer they are. Which entity a choice aims at is left to its
/// scorer.
void count_neighbours(const Skill& skill, Ballot& ballot) {
  const Neighbours::Found& found = ballot.evidence.found;
  const Exemplars& exemplars = ballot.evidence.cell->exemplars;
  Values& votes = ballot.sharpened;
  votes.assign(ballot.shares.size(), 0);
  for (std::size_t at = 0; at < found.count; ++at)
    votes[exemplars.choice(found.points[at])] +=
        exemplars.weight(found.points[at]) / (found.distances[at] * found.distances[at] + 1e-3F);
  normalise(votes);
  for (Candidate& candidate : ballot.candidates)
    candidate.weight *=
        1 - skill.voice + skill.voice * votes[candidate.choice] / ballot.shares[candidate.choice];
  share_out(ballot);
}

void steady(const Skill& skill, const Question& question, Frame frame, Ballot& ballot) {
  const auto& [fit, own, range, share] = skill.steadying;
  if (fit.empty() || frame.sensor != own.sensor || std::isnan(ballot.offset[0])) return;
  ballot.plane.resize(ballot.offset.size());
  if (!(fit.predict(question.features, ballot.plane) < skill.tolerance)) return;
  for (std::size_t part = 0; part < ballot.offset.size(); ++part)
    ballot.offset[part] += share * (ballot.plane[part] - ballot.offset[part]);
  range.confine(ballot.offset);
}

}  // namespace

void Question::inputs(Values& row) const {
  row.assign(features.begin(), features.end());
  const std::span earlier(perception.schema().actuators().data(), &actuator);
  for (const Actuator& other : earlier.last(std::min(earlier.size(), most_earlier_actuators))) {
    const ValueView value = other.in(action);
    if (other.kind == Kind::category) {
      append_flags(static_cast<std::uint32_t>(value[0]), other.categories.size(), 16, row);
    } else if (other.scalar() || other.kind == Kind::vector) {
      row.insert(row.end(), value.begin(), value.begin() + std::min<std::ptrdiff_t>(other.size, 3));
    } else {
      row.push_back(same_values(value, other.rest) ? 0 : 1);
    }
  }
}

void Question::rank(Frame frame, Rows& order) const {
  perception.layout().rank(perception.schema().sensors()[frame.sensor], situation, order);
}

ValueView Question::entity_inputs(Frame frame, std::int32_t entity, Ballot& ballot) const {
  Values& row = ballot.entity_inputs;
  row.clear();
  perception.append_entity(frame.sensor, entity, situation, row);
  row.push_back(static_cast<float>(std::ranges::find(ballot.order, entity) - ballot.order.begin()));
  row.insert(row.end(), ballot.inputs.begin(), ballot.inputs.end());
  return row;
}

ValueView Question::opening_inputs(Frame frame, const Opening& opening, Ballot& ballot) const {
  const std::array traits = opening.aim(perception, actuator, frame, situation).traits;
  ballot.entity_inputs.assign(traits.begin(), traits.end());
  ballot.entity_inputs.insert(ballot.entity_inputs.end(), ballot.inputs.begin(), ballot.inputs.end());
  return ballot.entity_inputs;
}

// Entities and openings are scored first, and the other choices share what is left.
void Skill::vote(const Question& question, Ballot& ballot) const {
  const Schema& schema = question.schema();
  question.inputs(ballot.inputs);
  ballot.candidates.clear();
  ballot.shares.resize(choices.size());
  float left = 1;
  for (std::uint32_t index = 0; index < choices.size(); ++index) {
    const Choice& choice = choices[index];
    if (choice.scorer.empty() || !choice.scored(schema)) continue;
    const auto score = [&](std::int32_t entity, ValueView inputs) {
      const float chance = choice.scorer.predict(inputs, ballot.scratch)[1];
      ballot.candidates.push_back({index, entity, chance + least_chance});
      left = std::max(0.0F, left - chance);
    };
    if (!choice.frame.is_list(schema)) {
      score(none, question.opening_inputs(choice.frame, choice.opening, ballot));
      continue;
    }
    question.rank(choice.frame, ballot.order);
    for (std::int32_t entity = 0; entity < std::ssize(ballot.order); ++entity)
      score(entity, question.entity_inputs(choice.frame, entity, ballot));
  }
  const ValueView shares = chooser.empty() ? ValueView{} : chooser.predict(ballot.inputs, ballot.scratch);
  const Sensor* mask = mask_of(schema, question.actuator);
  const auto allowed = [&](const Choice& choice) {
    return mask == nullptr || allows(mask->in(question.situation), question.actuator,
                                     static_cast<std::size_t>(choice.amount.usual()[0]));
  };
  for (std::uint32_t index = 0; index < choices.size(); ++index) {
    if (choices[index].taught && !choices[index].scored(schema) && allowed(choices[index]))
      ballot.candidates.push_back({index, none, left * (shares.empty() ? 1 : shares[index]) + least_chance});
  }
  share_out(ballot);
}

void Skill::add_timing_inputs(const Trail& trail, Ballot& ballot) const {
  trail.describe(choices.size(), timing.beat, ballot.inputs);
  for (std::uint32_t choice = 0; choice < choices.size(); ++choice) {
    ballot.inputs.push_back(timing.trust * std::log(ballot.shares[choice] + least_chance) +
                            (choice == trail.choice() ? timing.inertia : 0));
  }
}

void Skill::weigh(const Question& question, Ballot& ballot) const {
  ballot.evidence = tree.evidence(question.features);
  if (question.hidden != nullptr) drop_hidden(*this, *question.hidden, ballot.evidence);
  ballot.node = graph.node_of(question.features);
  vote(question, ballot);
  const bool timed = question.trail != nullptr && timed_at(ballot.node);
  if (timed) {
    add_timing_inputs(*question.trail, ballot);
    // An agent may take over in mid-play, where no recorded episode began.
    const float least_share = question.trail->choice() == nowhere ? std::ranges::max(ballot.shares) / 20 : 0;
    ballot.chances.resize(choices.size());
    std::ranges::transform(timing.model.predict(ballot.inputs, ballot.scratch), ballot.shares,
                           ballot.chances.begin(),
                           [&](float chance, float share) { return share > least_share ? chance : 0; });
    normalise(ballot.chances);
  }
  if (voice > 0) count_neighbours(*this, ballot);
  if (!timed) ballot.chances = ballot.shares;
}

bool Skill::work_out(const Question& question, Candidate& candidate, Ballot& ballot) const {
  if (candidate.value != nowhere) return true;
  const Choice& choice = choices[candidate.choice];
  const bool of_entity = candidate.entity != none && !choice.amount.model.empty();
  if (of_entity) question.rank(choice.frame, ballot.order);
  choice.amount.predict(
      of_entity ? question.entity_inputs(choice.frame, candidate.entity, ballot) : question.features,
      ballot.scratch, ballot.offset);
  if (!choice.opening.empty()) {
    std::ranges::copy(
        choice.opening.aim(question.perception, question.actuator, choice.frame, question.situation).offset,
        ballot.offset.begin());
  }
  steady(*this, question, choice.frame, ballot);
  const std::size_t start = ballot.values.size();
  ballot.values.resize(start + ballot.offset.size());
  if (!question.stage().to_value(choice.frame, candidate.entity, ballot.offset,
                                 std::span(ballot.values).subspan(start))) {
    ballot.values.resize(start);
    return false;
  }
  candidate.value = static_cast<std::uint32_t>(start);
  candidate.pooled = candidate.weight;
  for (Candidate& other : ballot.candidates) {
    if (&other == &candidate || other.value == nowhere ||
        !agree(ballot.value_of(other), ballot.value_of(candidate), tolerance))
      continue;
    other.pooled += candidate.weight;
    candidate.pooled += other.weight;
  }
  return true;
}

void Skill::list(const Question& question, Ballot& ballot) const {
  weigh(question, ballot);
  // Most have next to no votes, and their order does not matter.
  auto sorted = ballot.candidates.begin();
  for (auto next = sorted; next != ballot.candidates.end(); ++next) {
    if (next->weight > least_sorted || next->entity != none) std::iter_swap(next, sorted++);
  }
  std::ranges::sort(ballot.candidates.begin(), sorted, std::greater{}, [](const Candidate& c) {
    return std::tuple(c.weight > 0 ? c.weight : 0, c.choice, c.entity);
  });
  ballot.values.clear();
  ballot.offset.resize(question.actuator.size);
  std::size_t worked_out = 0;
  for (Candidate& candidate : ballot.candidates) {
    if (worked_out == most_worked_out || (worked_out > 0 && candidate.weight < least_worked_out)) break;
    worked_out += work_out(question, candidate, ballot) ? 1 : 0;
  }
}

void Skill::sharpen(ValueView chances, std::uint32_t node, std::uint32_t current, Values& sharpened,
                    float doubt) const {
  sharpened.resize(chances.size());
  for (std::uint32_t choice = 0; choice < chances.size(); ++choice)
    sharpened[choice] = chances[choice] * (choice == current && timed_at(node) ? 1 : choices[choice].bias);
  const float staying = current < chances.size() ? std::exchange(sharpened[current], 0) : 0;
  const float leaving = std::accumulate(sharpened.begin(), sharpened.end(), 0.0F);
  const float greatest = std::ranges::max(sharpened);
  const SituationGraph::Node& here = graph.nodes[node];
  const float power = here.choosing_power * (here.determined ? 1 : 1 - doubt);
  for (float& chance : sharpened)
    chance = chance > (doubt > 0 ? 0 : 0.01F * greatest) ? raised(chance / greatest, power) : 0;
  normalise(sharpened);
  if (!(staying > 0)) return;
  const float left =
      std::max(1 / (1 + raised(staying / leaving, here.leaving_power)), here.determined ? 0 : doubt / 2);
  for (float& chance : sharpened) chance *= left;
  sharpened[current] = 1 - left;
}

bool Skill::choose(const Question& question, Ballot& ballot, Owed* owed, float steps, Random* random) const {
  const std::uint32_t current = question.trail != nullptr ? question.trail->choice() : nowhere;
  const float excess =
      owed != nullptr && !std::isnan(patience) ? owed->rut.after(steps, question.situation) - patience : 0;
  const float doubt = excess > 0 ? 1 - std::exp2(-halvings_of_faith * excess / patience) : 0;
  // A choice whose anchor turns out to be absent is struck off.
  for (std::size_t tries = 0; tries < choices.size(); ++tries) {
    sharpen(ballot.chances, ballot.node, current, ballot.sharpened, doubt);
    const ValueView chances = owed != nullptr ? ballot.sharpened : ballot.chances;
    const auto likeliest = static_cast<std::uint32_t>(std::ranges::max_element(chances) - chances.begin());
    const std::uint32_t choice = owed != nullptr ? owed->choose(chances, current, steps, *random) : likeliest;
    const auto listed = std::ranges::find(ballot.candidates, choice, &Candidate::choice);
    if (listed == ballot.candidates.end() || !(chances[choice] > 0)) return false;
    if (work_out(question, *listed, ballot)) {
      ballot.chosen = listed - ballot.candidates.begin();
      const bool timed = question.trail != nullptr && timed_at(ballot.node);
      ballot.reason = timed && choice == current && ballot.shares[choice] < 0.5F ? Ballot::Reason::held
                      : owed != nullptr && ballot.sharpened[choice] < 0.85F      ? Ballot::Reason::drawn
                                                                                 : Ballot::Reason::likeliest;
      return true;
    }
    ballot.chances[choice] = 0;
  }
  return false;
}

Skill::Signs Skill::signs(const Question& question, Ballot& ballot) const {
  const Candidate& chosen = ballot.winner();
  const Choice& choice = choices[chosen.choice];
  question.stage().to_offset(choice.frame, chosen.entity, ballot.value_of(chosen), ballot.offset);
  const Neighbours::Found& found = ballot.evidence.found;
  const Exemplars& exemplars = ballot.evidence.cell->exemplars;
  float support = 0;
  float total = 1e-6F;
  for (const std::uint32_t exemplar : std::span(found.points).first(found.count)) {
    total += exemplars.weight(exemplar);
    if (exemplars.choice(exemplar) == chosen.choice &&
        (choice.amount.fixed() || agree(exemplars.offset(exemplar), ballot.offset, tolerance)))
      support += exemplars.weight(exemplar);
  }
  const float timely = logit(ballot.chances[chosen.choice]) - logit(ballot.shares[chosen.choice]);
  return {logit(chosen.pooled), timely, support / total - 0.5F, std::min(ballot.evidence.nearest(), 5.0F),
          logit(choice.hit_rate)};
}

bool Skill::restore(const Perception& perception, const Actuator& actuator) {
  const Schema& schema = perception.schema();
  const std::size_t features = perception.size();
  const auto earlier = [&](std::uint32_t rival) { return rival < schema.actuators().size(); };
  if (importance.size() != features || scales.size() != features || !calibration.sound(Signs{}.size()) ||
      !std::ranges::all_of(rivals, earlier))
    return false;
  if (empty()) return choices.empty() && tree.cells().empty();

  Ballot ballot{.shares = Values(choices.size())};
  Question{perception, actuator, {}, Values(features), schema.rest_action()}.inputs(ballot.inputs);
  const std::size_t inputs = ballot.inputs.size();
  add_timing_inputs({}, ballot);
  const auto sound_choice = [&](const Choice& choice) {
    const Frame frame = choice.frame;
    if (frame.sensor != none && (static_cast<std::size_t>(frame.sensor) >= schema.sensors().size() ||
                                 !can_anchor(schema, schema.sensors()[frame.sensor], actuator)))
      return false;
    const std::size_t own = frame.is_list(schema) ? perception.entity_size(frame.sensor) + 1 : 0;
    const std::size_t traits = own > 0 ? own : Opening::Traits{}.size();
    return choice.taught
               ? choice.amount.sound(own + features, actuator.size) &&
                     choice.scorer.sound(traits + inputs, 2) && choice.opening.sound(schema, actuator)
               : choice.scorer.empty();
  };
  // Deciding takes a category as an index, so nothing may move one.
  const auto names_a_category = [&](const Choice& choice) {
    const Values& usual = choice.amount.usual();
    return !choice.taught || (choice.amount.fixed() && usual[0] >= 0 &&
                              usual[0] < static_cast<float>(actuator.categories.size()));
  };
  if (choices.empty() || !std::ranges::all_of(choices, sound_choice)) return false;
  if (actuator.kind == Kind::category &&
      !(steadying.fit.empty() && std::ranges::all_of(choices, names_a_category)))
    return false;
  const bool steady =
      steadying.fit.empty() || (!steadying.range.fixed() && steadying.range.sound(0, actuator.size));
  if (!steady || !steadying.fit.sound(features, actuator.size)) return false;
  steadying.fit.index();
  return chooser.sound(inputs, choices.size()) && timing.model.sound(ballot.inputs.size(), choices.size()) &&
         tree.restore(features, choices.size(), actuator.size) && graph.sound(features, choices.size());
}

bool Skill::traces_to(std::size_t examples) const {
  const auto sound_lesson = [&](const Lesson& l) {
    return l.acted < examples && l.seen < examples && l.choice < choices.size() && choices[l.choice].taught;
  };
  const auto sound_cell = [&](const GeneralizationTree::Cell& cell) {
    const Rows& own = cell.exemplars.lessons;
    return own.size() == cell.exemplars.size() &&
           std::ranges::all_of(own, [&](std::uint32_t lesson) { return lesson < lessons.size(); });
  };
  return lessons.empty() == empty() && std::ranges::all_of(lessons, sound_lesson) &&
         std::ranges::all_of(tree.cells(), sound_cell);
}

}  // namespace understudy::learner
