// How a Skill decides: weigh, choose, then measure.
#include "learner/choose/skill.hpp"

#include <numeric>

#include "core/mask.hpp"
#include "learner/portable.hpp"

namespace understudy::learner {
namespace {

/// Candidates past these are listed, but their actions are worked out only if they are chosen.
constexpr std::size_t most_worked_out = 4;
constexpr float least_worked_out = 0.05F;
constexpr float least_sorted = 0.002F;
/// A picker is not asked about a choice that has next to no chance.
constexpr float least_picked = 1e-4F;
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
  if (power != 8) return power == 1 ? base : portable::pow(base, power);
  for (int squaring = 0; squaring < 3; ++squaring) base *= base;
  return base;
}

void share_out(Voting& voting) {
  float total = 0;
  for (const Candidate& candidate : voting.candidates) total += candidate.weight;
  std::ranges::fill(voting.shares, 0);
  for (Candidate& candidate : voting.candidates) {
    candidate.weight = total > 0 ? candidate.weight / total : 0;
    voting.shares[candidate.choice] += candidate.weight;
  }
}

void drop_hidden(const Skill& skill, const std::vector<bool>& hidden,
                 GeneralizationTree::Evidence& evidence) {
  Neighbours::Found& found = evidence.found;
  const std::size_t count = std::exchange(found.count, 0);
  for (std::size_t at = 0; at < count; ++at) {
    const Instance& instance = skill.instances[evidence.cell->exemplars.instances[found.points[at]]];
    if (instance.hidden_by(&hidden)) continue;
    found.points[found.count] = found.points[at];
    found.distances[found.count++] = found.distances[at];
  }
}

/// The nearest instances vote too, the more the closer they are. Which entity a choice aims at is left to its
/// scorer.
void count_neighbours(const Skill& skill, Voting& voting) {
  const Neighbours::Found& found = voting.evidence.found;
  const Exemplars& exemplars = voting.evidence.cell->exemplars;
  Values& votes = voting.sharpened;
  votes.assign(voting.shares.size(), 0);
  for (std::size_t at = 0; at < found.count; ++at)
    votes[exemplars.choice(found.points[at])] +=
        exemplars.weight(found.points[at]) / (found.distances[at] * found.distances[at] + 1e-3F);
  normalise(votes);
  for (Candidate& candidate : voting.candidates)
    candidate.weight *=
        1 - skill.voice + skill.voice * votes[candidate.choice] / voting.shares[candidate.choice];
  share_out(voting);
}

/// Shares a choice's votes out among its entities anew.
void pick(const Skill& skill, const Query& query, std::uint32_t index, Voting& voting) {
  const Skill::Choice& choice = skill.choices[index];
  const std::int32_t held = query.held_entity(choice.frame, index);
  float total = 0;
  for (Candidate& candidate : voting.candidates) {
    if (candidate.choice != index) continue;
    const ValueView inputs = query.picking_inputs(choice.frame, candidate.entity, held, voting);
    total += candidate.weight = choice.picker.predict(inputs, voting.scratch)[1] + least_chance;
  }
  for (Candidate& candidate : voting.candidates)
    candidate.weight *= candidate.choice == index ? voting.shares[index] / total : 1;
}

void steady(const Skill& skill, const Query& query, Frame frame, Voting& voting) {
  const auto& [fit, own, range, share] = skill.steadying;
  if (fit.empty() || frame != own || std::isnan(voting.offset[0])) return;
  voting.plane.resize(voting.offset.size());
  if (!(fit.predict(query.features, voting.plane) < skill.tolerance)) return;
  for (std::size_t part = 0; part < voting.offset.size(); ++part)
    voting.offset[part] += share * (voting.plane[part] - voting.offset[part]);
  range.confine(voting.offset);
}

}  // namespace

void Query::inputs(Values& row) const {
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

void Query::begin(Voting& voting) const {
  inputs(voting.inputs);
  voting.described = {};
}

// The row has room at its front for `picking_inputs`, and the rest is shared by all the list's entities.
ValueView Query::entity_inputs(Frame frame, std::int32_t entity, Voting& voting) const {
  const std::size_t width = perception.entity_size(frame.sensor);
  Values& row = voting.entity_inputs;
  if (std::exchange(voting.described, frame) != frame) {
    perception.describe(frame.sensor, situation, voting.entities, voting.order);
    row.resize(1 + width + voting.inputs.size());
    std::ranges::copy(voting.inputs, &row[1 + width]);
  }
  std::copy_n(&voting.entities[entity * width], width, &row[1]);
  return std::span(row).subspan(1);
}

ValueView Query::picking_inputs(Frame frame, std::int32_t entity, std::int32_t held, Voting& voting) const {
  entity_inputs(frame, entity, voting);
  voting.entity_inputs[0] = held == none ? 0.0F : held == entity ? 1.0F : -1.0F;
  return voting.entity_inputs;
}

std::int32_t Query::held_entity(Frame frame, std::uint32_t choice) const {
  const ValueView aim = actuator.in(last_action);
  return trail->choice() == choice && !std::isnan(aim[0]) ? transform().entity_aimed_at(frame, aim) : none;
}

ValueView Query::opening_inputs(Frame frame, const Opening& opening, Voting& voting) const {
  const std::array traits = opening.aim(perception, actuator, frame, situation).traits;
  voting.described = {};
  voting.entity_inputs.assign(traits.begin(), traits.end());
  voting.entity_inputs.insert(voting.entity_inputs.end(), voting.inputs.begin(), voting.inputs.end());
  return voting.entity_inputs;
}

// Entities and openings are scored first, and the other choices share what is left.
void Skill::vote(const Query& query, Voting& voting) const {
  const Schema& schema = query.schema();
  query.begin(voting);
  voting.candidates.clear();
  voting.shares.resize(choices.size());
  float left = 1;
  for (std::uint32_t index = 0; const Choice& choice : choices) {
    const auto score = [&](std::int32_t entity, ValueView inputs) {
      const float chance = choice.scorer.predict(inputs, voting.scratch)[1];
      voting.candidates.push_back({index, entity, chance + least_chance});
      left = std::max(0.0F, left - chance);
    };
    if (!choice.scorer.empty() && choice.frame.is_list(schema)) {
      for (std::int32_t entity = 0, count = query.count(choice.frame); entity < count; ++entity)
        score(entity, query.entity_inputs(choice.frame, entity, voting));
    } else if (!choice.scorer.empty() && !choice.opening.empty()) {
      score(none, query.opening_inputs(choice.frame, choice.opening, voting));
    }
    ++index;
  }
  const ValueView shares = chooser.empty() ? ValueView{} : chooser.predict(voting.inputs, voting.scratch);
  const Sensor* mask = mask_of(schema, query.actuator);
  const auto allowed = [&](const Choice& choice) {
    return mask == nullptr || allows(mask->in(query.situation), query.actuator,
                                     static_cast<std::size_t>(choice.amount.usual()[0]));
  };
  for (std::uint32_t index = 0; const Choice& choice : choices) {
    if (choice.taught && !choice.scored(schema) && allowed(choice))
      voting.candidates.push_back({index, none, left * (shares.empty() ? 1 : shares[index]) + least_chance});
    ++index;
  }
  share_out(voting);
}

void Skill::add_timing_inputs(const Trail& trail, Voting& voting) const {
  trail.describe(choices.size(), timing.beat, voting.inputs);
  for (std::uint32_t choice = 0; choice < choices.size(); ++choice) {
    voting.inputs.push_back(timing.trust * portable::log(voting.shares[choice] + least_chance) +
                            (choice == trail.choice() ? timing.inertia : 0));
  }
}

void Skill::weigh(const Query& query, Voting& voting) const {
  voting.evidence = tree.evidence(query.features);
  if (query.hidden != nullptr) drop_hidden(*this, *query.hidden, voting.evidence);
  voting.node = graph.node_of(query.features);
  vote(query, voting);
  const bool timed = query.trail != nullptr && timed_at(voting.node);
  if (timed) {
    add_timing_inputs(*query.trail, voting);
    // An agent may take over in mid-play, where no recorded episode began.
    const float least_share = query.trail->choice() == nowhere ? std::ranges::max(voting.shares) / 20 : 0;
    voting.chances.resize(choices.size());
    std::ranges::transform(timing.model.predict(voting.inputs, voting.scratch), voting.shares,
                           voting.chances.begin(),
                           [&](float chance, float share) { return share > least_share ? chance : 0; });
    normalise(voting.chances);
  }
  if (voice > 0) count_neighbours(*this, voting);
  if (!timed) voting.chances = voting.shares;
  for (std::uint32_t index = 0; timed && index < choices.size(); ++index) {
    if (!choices[index].picker.empty() && voting.chances[index] > least_picked)
      pick(*this, query, index, voting);
  }
}

bool Skill::work_out(const Query& query, Candidate& candidate, Voting& voting) const {
  if (candidate.value != nowhere) return true;
  const Choice& choice = choices[candidate.choice];
  const bool of_entity = candidate.entity != none && !choice.amount.model.empty();
  choice.amount.predict(
      of_entity ? query.entity_inputs(choice.frame, candidate.entity, voting) : query.features,
      voting.scratch, voting.offset);
  if (!choice.opening.empty()) {
    std::ranges::copy(
        choice.opening.aim(query.perception, query.actuator, choice.frame, query.situation).offset,
        voting.offset.begin());
  }
  steady(*this, query, choice.frame, voting);
  const std::size_t start = voting.values.size();
  voting.values.resize(start + voting.offset.size());
  if (!query.transform().to_value(choice.frame, candidate.entity, voting.offset,
                                  std::span(voting.values).subspan(start))) {
    voting.values.resize(start);
    return false;
  }
  candidate.value = static_cast<std::uint32_t>(start);
  candidate.pooled = candidate.weight;
  for (Candidate& other : voting.candidates) {
    if (&other == &candidate || other.value == nowhere ||
        !agree(voting.value_of(other), voting.value_of(candidate), tolerance))
      continue;
    other.pooled += candidate.weight;
    candidate.pooled += other.weight;
  }
  return true;
}

void Skill::list(const Query& query, Voting& voting) const {
  weigh(query, voting);
  // Most have next to no votes, and their order does not matter.
  auto sorted = voting.candidates.begin();
  for (auto next = sorted; next != voting.candidates.end(); ++next) {
    if (next->weight > least_sorted || next->entity != none) std::iter_swap(next, sorted++);
  }
  std::ranges::sort(voting.candidates.begin(), sorted, std::greater{}, [](const Candidate& c) {
    return std::tuple(c.weight > 0 ? c.weight : 0, c.choice, c.entity);
  });
  voting.values.clear();
  voting.offset.resize(query.actuator.size);
  std::size_t worked_out = 0;
  for (Candidate& candidate : voting.candidates) {
    if (worked_out == most_worked_out || (worked_out > 0 && candidate.weight < least_worked_out)) break;
    worked_out += work_out(query, candidate, voting) ? 1 : 0;
  }
}

void Skill::sharpen(ValueView chances, std::uint32_t node, std::uint32_t current, Values& sharpened,
                    float doubt) const {
  sharpened.resize(chances.size());
  std::ranges::transform(chances, choices, sharpened.begin(), std::multiplies{}, {}, &Choice::bias);
  float staying = 0;
  if (current < chances.size()) {
    staying = timed_at(node) ? chances[current] : sharpened[current];
    sharpened[current] = 0;
  }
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

bool Skill::choose(const Query& query, Voting& voting, Owed* owed, float steps, Random* random) const {
  const std::uint32_t current = query.trail != nullptr ? query.trail->choice() : nowhere;
  const float excess =
      owed != nullptr && !std::isnan(patience) ? owed->rut.after(steps, query.situation) - patience : 0;
  const float doubt = excess > 0 ? 1 - portable::exp2(-halvings_of_faith * excess / patience) : 0;
  // A choice whose anchor turns out to be absent is struck off.
  for (std::size_t tries = 0; tries < choices.size(); ++tries) {
    sharpen(voting.chances, voting.node, current, voting.sharpened, doubt);
    const ValueView chances = owed != nullptr ? voting.sharpened : voting.chances;
    const auto likeliest = static_cast<std::uint32_t>(std::ranges::max_element(chances) - chances.begin());
    const std::uint32_t choice = owed != nullptr ? owed->choose(chances, current, steps, *random) : likeliest;
    const auto listed = std::ranges::find(voting.candidates, choice, &Candidate::choice);
    if (listed == voting.candidates.end() || !(chances[choice] > 0)) return false;
    if (work_out(query, *listed, voting)) {
      voting.chosen = listed - voting.candidates.begin();
      const bool timed = query.trail != nullptr && timed_at(voting.node);
      voting.reason = timed && choice == current && voting.shares[choice] < 0.5F ? Voting::Reason::held
                      : owed != nullptr && voting.sharpened[choice] < 0.85F      ? Voting::Reason::drawn
                                                                                 : Voting::Reason::likeliest;
      return true;
    }
    voting.chances[choice] = 0;
  }
  return false;
}

Skill::Signs Skill::signs(const Query& query, Voting& voting) const {
  const Candidate& chosen = voting.winner();
  const Choice& choice = choices[chosen.choice];
  query.transform().to_offset(choice.frame, chosen.entity, voting.value_of(chosen), voting.offset);
  const Neighbours::Found& found = voting.evidence.found;
  const Exemplars& exemplars = voting.evidence.cell->exemplars;
  float support = 0;
  float total = 1e-6F;
  for (const std::uint32_t exemplar : std::span(found.points).first(found.count)) {
    total += exemplars.weight(exemplar);
    if (exemplars.choice(exemplar) == chosen.choice &&
        (choice.amount.fixed() || agree(exemplars.offset(exemplar), voting.offset, tolerance)))
      support += exemplars.weight(exemplar);
  }
  const float chance = voting.chances[chosen.choice];
  const float share = voting.shares[chosen.choice];
  const float timely = chance == share ? 0 : logit(chance) - logit(share);
  return {logit(chosen.pooled), timely, support / total - 0.5F, std::min(voting.evidence.nearest(), 5.0F),
          logit(choice.hit_rate)};
}

[[gnu::cold]] bool Skill::restore(const Perception& perception, const Actuator& actuator) {
  const Schema& schema = perception.schema();
  const std::size_t features = perception.size();
  const auto earlier = [&](std::uint32_t rival) { return rival < schema.actuators().size(); };
  if (importance.size() != features || scales.size() != features || !calibration.sound(Signs{}.size()) ||
      !std::ranges::all_of(rivals, earlier))
    return false;
  if (empty()) return choices.empty() && tree.cells().empty();

  Voting voting{.shares = Values(choices.size())};
  Query{perception, actuator, {}, Values(features), schema.rest_action()}.inputs(voting.inputs);
  const std::size_t inputs = voting.inputs.size();
  add_timing_inputs({}, voting);
  const auto sound_choice = [&](const Choice& choice) {
    const Frame frame = choice.frame;
    if (!can_measure(schema, frame, actuator)) return false;
    const std::size_t own = frame.is_list(schema) ? perception.entity_size(frame.sensor) : 0;
    const std::size_t traits = own > 0 ? own : Opening::Traits{}.size();
    return choice.taught
               ? choice.amount.sound(own + features, actuator.size) &&
                     choice.scorer.sound(traits + inputs, 2) && choice.opening.sound(schema, actuator) &&
                     (own > 0 ? choice.picker.sound(1 + own + inputs, 2) : choice.picker.empty())
               : choice.scorer.empty() && choice.picker.empty();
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
  return chooser.sound(inputs, choices.size()) && timing.model.sound(voting.inputs.size(), choices.size()) &&
         tree.restore(features, choices.size(), actuator.size) && graph.sound(features, choices.size());
}

[[gnu::cold]] bool Skill::traces_to(std::size_t examples) const {
  const auto sound_instance = [&](const Instance& l) {
    return l.acted < examples && l.seen < examples && l.choice < choices.size() && choices[l.choice].taught;
  };
  const auto sound_cell = [&](const GeneralizationTree::Cell& cell) {
    const Rows& own = cell.exemplars.instances;
    return own.size() == cell.exemplars.size() &&
           std::ranges::all_of(own, [&](std::uint32_t instance) { return instance < instances.size(); });
  };
  return instances.empty() == empty() && std::ranges::all_of(instances, sound_instance) &&
         std::ranges::all_of(tree.cells(), sound_cell);
}

}  // namespace understudy::learner
