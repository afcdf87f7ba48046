#include "learner/choose/decider.hpp"

#include <algorithm>

#include "core/mask.hpp"
#include "learner/portable.hpp"

namespace understudy::learner {
namespace {

/// One sample that no held-out episode has checked is good evidence, but not proof.
constexpr float quality_of_a_fresh_sample = 0.9F;

/// For teaching that has no times.
constexpr double usual_step_seconds = 0.1;
/// Room is made for this many at least, so that a new fit finds enough.
constexpr std::size_t usual_choices = 64;

/// More than any fit of the schema has.
std::size_t most_features(const Features& layout) {
  return layout.size() + most_relations + most_recollections;
}

/// Makes room for the rarest path too, so that no decision allocates.
void make_room(Voting& voting, const Skill& skill, const Perception& perception, const Actuator& actuator) {
  constexpr std::size_t entities = 64;
  constexpr std::size_t context = 256;  // Earlier actuators, and the trail.
  const std::size_t width = std::max({skill.choices.size(), actuator.categories.size(), usual_choices});
  std::size_t inputs = most_features(perception.layout()) + context + width;
  voting.inputs.reserve(inputs);
  std::size_t widest = 0;
  const Schema& schema = perception.schema();
  for (std::uint32_t list = 0; list < schema.sensors().size(); ++list) {
    const Sensor& sensor = schema.sensors()[list];
    if (sensor.kind == Kind::entities && can_anchor(schema, sensor, actuator))
      widest = std::max(widest, perception.entity_size(list));
  }
  inputs += 1 + widest;
  voting.entities.reserve(entities * widest);
  voting.entity_inputs.reserve(inputs);
  voting.scratch.inputs.reserve(inputs);
  voting.scratch.keys.reserve(inputs);
  voting.scratch.answer.reserve(std::max<std::size_t>(width, actuator.size));
  voting.candidates.reserve(width + entities);
  voting.values.reserve((width + entities) * actuator.size);
  voting.offset.reserve(actuator.size);
  voting.plane.reserve(actuator.size);
  voting.order.reserve(entities);
  for (Values* each : {&voting.shares, &voting.chances, &voting.sharpened}) each->reserve(width);
}

}  // namespace

[[gnu::cold]] void Decider::prepare(const Fit& fit) {
  const Schema& schema = fit.schema();
  fingerprint_ = fit.fingerprint;
  percept_.features.reserve(fit.layout().size());
  percept_.row.reserve(most_features(fit.layout()));
  percept_.order.reserve(usual_choices);
  workings_.resize(fit.skills.size());
  past_.action.resize(schema.action_size());
  past_.trails.resize(workings_.size());
  past_.owed.resize(workings_.size());
  past_.hands.resize(schema.action_size());
  past_.runs.resize(schema.mover() != nullptr ? 1 : 0);
  fit.movement.make_room(schema, moving_);
  forget_past();
  for (std::size_t index = 0; index < workings_.size(); ++index) {
    make_room(workings_[index].voting, fit.skills[index], fit.perception, schema.actuators()[index]);
    if (dial.tuning == nullptr) continue;
    Offer& offer = workings_[index].offer;
    offer.options.reserve(Dial::most_options);
    offer.traits.reserve(Dial::most_options * traits_of(fit.layout(), schema.actuators()[index]));
    offer.amount.reserve(schema.actuators()[index].size);
  }
}

void Decider::forget_past() {
  past_.memory = {};
  past_.cursor = {};
  std::ranges::fill(past_.action, absent);
  std::ranges::fill(past_.trails, Trail{});
  std::ranges::fill(past_.owed, Owed{});
  std::ranges::fill(past_.hands, Reflexes::Hand{});
  for (Movement::Run& run : past_.runs) run = {run.luck};
  before_ = past_;
}

void Decider::reset(std::uint64_t seed) {
  past_.random = Random(seed);
  for (Movement::Run& run : past_.runs) run.luck = Random(seed, 0).next();
  forget_past();
}

[[gnu::cold]] Decider Decider::rewound() const {
  Decider copy = *this;
  copy.past_ = before_;
  return copy;
}

float Decider::decide(const Fit& fit, const Tail& tail, ValueView situation, float steps) {
  asked_steps_ = steps_ = steps;
  // Whichever is deciding goes on a little beyond its own ground, so that the two do not alternate.
  by_shipped_ =
      fit.shipped && fit.claim_on(situation, percept_) < (fingerprint_ == fit.fingerprint ? 0.4F : 0.5F);
  if (by_shipped_) return decide_by(*fit.shipped, tail, situation);
  if (fit.shipped && fit.shipped->step_seconds && fit.step_seconds)
    steps_ *= static_cast<float>(*fit.shipped->step_seconds / *fit.step_seconds);
  return decide_by(fit, tail, situation);
}

float Decider::decide_by(const Fit& fit, const Tail& tail, ValueView situation) {
  if (fingerprint_ != fit.fingerprint || workings_.empty()) prepare(fit);
  before_ = past_;
  fit.perception.perceive(situation, before_.action, steps_, past_.memory, percept_);
  miss_ = absent;
  verdict_ = fit.coverage.judge(fit.schema(), situation);
  clip_aim_ = fit.clips.empty()
                  ? std::nullopt
                  : fit.clips.follow(situation, percept_.row, steps_, hidden_in(tail), past_.cursor);

  float learned = 1;
  float fresh = 1;
  bool any_learned = false;
  for (std::size_t index = 0; index < workings_.size(); ++index) {
    const Working& working = workings_[index];
    decide_actuator(fit, tail, situation, index);
    if (working.decided) {
      past_.trails[index].advance(working.voting.winner().choice, steps_);
    } else {
      past_.trails[index] = {};
    }
    (working.decided ? learned : fresh) *= working.quality;
    any_learned = any_learned || working.decided;
  }
  return any_learned ? fresh * fit.joint.chance(std::array{logit(learned)}) * verdict_.familiarity : fresh;
}

void Decider::decide_actuator(const Fit& fit, const Tail& tail, ValueView situation, std::size_t index) {
  const Skill& skill = fit.skills[index];
  const Schema& schema = fit.schema();
  const Actuator& actuator = schema.actuators()[index];
  Working& working = workings_[index];
  const std::span value = std::span(past_.action).subspan(actuator.offset, actuator.size);
  std::ranges::copy(actuator.rest, value.begin());
  working.available =
      schema.available(actuator, situation) && !any_in_use(schema, skill.rivals, past_.action);
  working.decided = false;
  working.overruled_by.reset();
  working.offer.clear();
  working.quality = working.available ? 0 : 1;
  if (dial.difficulty == 0 || !working.available)
    std::ranges::fill(std::span(past_.hands).subspan(actuator.offset, actuator.size), Reflexes::Hand{});
  if (!working.available) return;

  // Unless changes can be foreseen, the likeliest thing after any past is always to go on.
  const Trail& trail = past_.trails[index];
  const bool remembering = !likeliest || (skill.timing.foreseen && trail.choice() != nowhere);
  const Query query{fit.perception,  actuator,      situation,
                    percept_.row,    past_.action,  remembering ? &trail : nullptr,
                    hidden_in(tail), before_.action};
  Random* const random = likeliest ? nullptr : &past_.random;
  Voting& voting = working.voting;
  if (!skill.empty()) skill.list(query, voting);
  working.overruled_by = tail.overruling(index + (by_shipped_ ? workings_.size() : 0), skill, query, voting,
                                         verdict_.familiarity > 0.5F);
  if (working.overruled_by) {
    repeat(*working.overruled_by, query, voting, value);
    working.quality =
        quality_of_a_fresh_sample * portable::exp(-working.overruled_by->distance / close_situation);
  } else if (!skill.empty() &&
             skill.choose(query, voting, likeliest ? nullptr : &past_.owed[index], steps_, random)) {
    follow_clip(fit, skill, actuator, voting);
    if (!actuator.moves.empty() && !fit.movement.empty()) move(fit, situation, voting);
    if (dial.difficulty != 0) turn_dial(fit, index, query, random);
    std::ranges::copy(voting.value_of(voting.winner()), value.begin());
    working.decided = true;
    working.signs = skill.signs(query, voting);
    working.quality = skill.calibration.chance(working.signs);
  }
  // A fresh sample, or resting for want of any, may be forbidden too.
  const Sensor* mask = mask_of(schema, actuator);
  if (mask != nullptr && !keep_allowed(mask->in(situation), actuator, value[0])) working.quality = 0;
}

void Decider::turn_dial(const Fit& fit, std::size_t index, const Query& query, Random* random) {
  const Skill& skill = fit.skills[index];
  Working& working = workings_[index];
  // Below 0, an actuator that would spoil the style has been given less of a say.
  const float share = dial.turned() && dial.difficulty < 0 ? dial.tuning->parts[index].weakening : 1;
  const Reflexes reflexes{share * dial.reflexes(),
                          steps_ * static_cast<float>(fit.step_seconds.value_or(usual_step_seconds)),
                          skill,
                          query,
                          past_.trails[index].choice(),
                          past_.random};
  // A tuning has the last word on being stronger, and cannot undo being slow.
  if (reflexes.level > 0) reflexes.time(working.voting);
  if (dial.turned()) dial.revise(skill, query, percept_.features, random, working.voting, working.offer);
  if (reflexes.level < 0) reflexes.time(working.voting);
  if (reflexes.level != 0)
    reflexes.steer(working.voting,
                   std::span(past_.hands).subspan(query.actuator.offset, query.actuator.size));
}

void Decider::move(const Fit& fit, ValueView situation, Voting& voting) {
  const std::span value = std::span(voting.values).subspan(voting.winner().value, voting.offset.size());
  miss_ = fit.movement.decide(fit.schema(), situation, steps_, !likeliest, past_.runs[0], moving_, value);
  voting.reason = Voting::Reason::movement;
}

void Decider::follow_clip(const Fit& fit, const Skill& skill, const Actuator& actuator,
                          Voting& voting) const {
  const Candidate& chosen = voting.winner();
  if (!clip_aim_ || chosen.choice == skill.idle) return;
  for (const auto& [at, value] :
       {std::pair(fit.clips.aim().x, clip_aim_->x), {fit.clips.aim().y, clip_aim_->y}}) {
    const std::uint32_t part = static_cast<std::uint32_t>(at) - actuator.offset;
    if (part >= actuator.size) continue;
    voting.values[chosen.value + part] = value;
    voting.reason = Voting::Reason::clip;
  }
}

}  // namespace understudy::learner
