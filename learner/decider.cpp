#include "learner/decider.hpp"

#include <algorithm>

#include "core/mask.hpp"

namespace understudy::learner {
namespace {

/// One sample that no held-out episode has checked is good evidence, but not proof.
constexpr float quality_of_a_fresh_sample = 0.9F;

/// Room is made for this many at least, so that a new fit finds enough.
constexpr std::size_t usual_choices = 64;

/// Makes room for the rarest path too, so that no decision allocates.
void make_room(Ballot& ballot, const Skill& skill, const Features& layout, const Actuator& actuator) {
  constexpr std::size_t entities = 64;
  const std::size_t width = std::max({skill.choices.size(), actuator.categories.size(), usual_choices});
  std::size_t inputs = layout.size() + width + actuator.size + 1;
  for (const Sensor& sensor : layout.schema().sensors()) inputs += layout.entity_size(sensor);
  ballot.candidates.reserve(width + entities);
  ballot.values.reserve((width + entities) * actuator.size);
  ballot.offset.reserve(actuator.size);
  ballot.habit.reserve(width);
  ballot.order.reserve(entities);
  ballot.entity_features.reserve(inputs);
  ballot.forest.input.reserve(inputs);
  ballot.forest.votes.reserve(Forest::most_trees * actuator.size);
  ballot.forest.mean.reserve(width);
  ballot.forest.smooth.reserve(width);
}

/// The other candidates share their votes.
void drop_masked(const Skill& skill, const Question& question, ValueView mask, Ballot& ballot) {
  float left = 0;
  for (Candidate& candidate : ballot.candidates) {
    const bool allowed =
        skill.work_out(question, candidate, ballot) &&
        allows(mask, question.actuator, static_cast<std::size_t>(ballot.value_of(candidate)[0]));
    left += allowed ? candidate.weight : 0;
    if (!allowed) candidate.value = nowhere;
  }
  std::erase_if(ballot.candidates, [](const Candidate& candidate) { return candidate.value == nowhere; });
  for (Candidate& candidate : ballot.candidates)
    candidate.pooled = candidate.weight /= std::max(left, 1e-30F);
}

}  // namespace

void Decider::prepare(const Fit& fit) {
  const Schema& schema = fit.layout.schema();
  fingerprint_ = fit.fingerprint;
  features_.reserve(fit.layout.size());
  workings_.resize(fit.skills.size());
  action_.resize(schema.action_size());
  for (std::size_t index = 0; index < workings_.size(); ++index) {
    workings_[index].trail = {};
    workings_[index].ballot.barred.reserve(std::max(fit.clashes.size(), usual_choices * 4));
    make_room(workings_[index].ballot, fit.skills[index], fit.layout, schema.actuators()[index]);
    if (dial.tuning == nullptr) continue;
    Offer& offer = workings_[index].offer;
    offer.options.reserve(Dial::most_options);
    offer.traits.reserve(Dial::most_options * traits_of(fit.layout, schema.actuators()[index]));
    offer.amount.reserve(schema.actuators()[index].size);
  }
}

void Decider::reset(std::uint64_t seed) {
  random_ = Random(seed);
  for (Working& working : workings_) working.trail = {};
}

float Decider::decide(const Fit& fit, const Tail& tail, ValueView situation) {
  const Schema& schema = fit.layout.schema();
  if (fingerprint_ != fit.fingerprint || workings_.empty()) prepare(fit);
  fit.layout.extract(situation, features_, workings_[0].ballot.order);
  verdict_ = fit.coverage.judge(situation);

  float learned = 1;
  float fresh = 1;
  bool any_learned = false;
  for (std::size_t index = 0; index < workings_.size(); ++index) {
    Working& working = workings_[index];
    working.ballot.barred.clear();
    for (const Clash& clash : fit.clashes) {
      const Working& earlier = workings_[clash.earlier_actuator];
      if (clash.actuator == index && earlier.decided && earlier.trail.runs[0].choice == clash.earlier_choice)
        working.ballot.barred.push_back(clash.choice);
    }
    decide_actuator(fit, tail, {fit.layout, schema.actuators()[index], situation, features_, tail.hidden()},
                    index);
    (working.decided ? learned : fresh) *= working.quality;
    any_learned = any_learned || working.decided;
  }
  return any_learned ? fresh * fit.joint.chance(std::array{logit(learned)}) * verdict_.familiarity : fresh;
}

void Decider::decide_actuator(const Fit& fit, const Tail& tail, const Question& question, std::size_t index) {
  const Skill& skill = fit.skills[index];
  Working& working = workings_[index];
  Random* const random = likeliest ? nullptr : &random_;
  const std::span value = std::span(action_).subspan(question.actuator.offset, question.actuator.size);
  std::ranges::copy(question.actuator.rest, value.begin());
  const Schema& schema = question.layout.schema();
  working.available =
      schema.available(question.actuator, question.situation) && !any_in_use(schema, skill.rivals, action_);
  working.decided = false;
  working.overruled_by.reset();
  working.offer.clear();
  working.quality = working.available ? 0 : 1;
  if (!working.available) return;

  Ballot& ballot = working.ballot;
  const Sensor* mask = mask_of(schema, question.actuator);
  if (!skill.empty()) skill.list(question, ballot);
  if (!skill.empty() && mask != nullptr) drop_masked(skill, question, mask->in(question.situation), ballot);
  working.overruled_by = tail.overruling(index, skill, question, ballot, verdict_.familiarity > 0.5F);
  if (working.overruled_by) {
    repeat(*working.overruled_by, question, ballot, value);
    working.quality = quality_of_a_fresh_sample * std::exp(-working.overruled_by->distance / close_situation);
    working.trail = {};
  } else if (!skill.empty() && skill.choose(question, working.trail, random, ballot)) {
    if (dial.turned()) dial.revise(skill, question, random, ballot, working.offer);
    const Candidate& chosen = ballot.candidates[ballot.chosen];
    std::ranges::copy(ballot.value_of(chosen), value.begin());
    working.decided = true;
    working.quality = skill.quality(ballot);
    working.trail.advance(ballot.node, chosen.choice);
  }
  // A fresh sample, or resting for want of any, may be forbidden too.
  if (mask != nullptr && !keep_allowed(mask->in(question.situation), question.actuator, value[0]))
    working.quality = 0;
}

}  // namespace understudy::learner
