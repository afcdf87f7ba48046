#include "sdk/agent.hpp"

#include <algorithm>
#include <utility>

#include "core/mask.hpp"
#include "sdk/refitter.hpp"

namespace understudy {
namespace {

/// How much of `recent_quality_` each decision replaces.
constexpr float forgetting = 0.3F;

/// A held action must not aim at an entity that has gone, or make a choice that is now forbidden.
bool no_longer_possible(const Action& action, const Situation& situation) {
  const Schema& schema = situation.schema();
  return std::ranges::any_of(schema.actuators(), [&](const Actuator& actuator) {
    const float held = action.values()[actuator.offset];
    if (const Sensor* mask = mask_of(schema, actuator))
      return !allows(mask->in(situation.values()), actuator, static_cast<std::size_t>(held));
    return actuator.kind == Kind::target && held >= situation[actuator.list][0];
  });
}

}  // namespace

Agent::Agent(const Policy& policy, const Options& options)
    : policy_(policy),
      options_(options),
      performer_(policy, {options.seed, options.likeliest}),
      discard_(policy.schema()),
      recorder_(options.journal != nullptr ? *options.journal : discard_, options.pace),
      clock_(options.pace, policy.schema()),
      refitter_(std::make_unique<Refitter>(policy, options.deterministic_ticks)),
      seeds_(options.seed),
      held_{Action(policy.schema())} {
  measure_state();
}

Agent::~Agent() = default;

Status Agent::learn(const Situation& situation, const Action& action, bool correction) {
  switch_to(correction ? Mode::correcting : Mode::watching);
  Status recorded = record(situation, action, {.correction = correction});
  if (const Sample* sample = recorder_.fresh_sample(); sample != nullptr && learning_) {
    if (!spell_) spell_ = policy_.begin_spell();
    if (Status taught = policy_.teach(spell_, *sample); !taught) return taught;
    refitter_->prepare();
    taught_ = true;
  }
  Status fitted = keep_fit_fresh();
  return recorded ? fitted : recorded;
}

Status Agent::record(const Situation& situation, const Action& action, const Recorder::Marks& marks) {
  const Status recorded = recorder_.tick(situation, action, marks);
  // An agent has no rewards to wait for, and the program may end on any tick.
  return recorded ? recorder_.flush() : recorded;
}

const Decision& Agent::act(const Situation& situation) {
  switch_to(Mode::acting);
  const Status fitted = keep_fit_fresh();
  const Schema& schema = policy_.schema();
  const Status usable = policy_.check(situation);
  const double step = ticks_in_a_step();
  if (!usable || clock_.tick(situation, step) || !held_.status ||
      no_longer_possible(held_.action, situation)) {
    const double steps = step > 0 ? std::max(1.0, options_.pace.ticks_per_decision / step) : 1;
    held_ = performer_.decide(situation, usable, static_cast<float>(steps));
    recent_quality_ += forgetting * (held_.quality - recent_quality_);
  }
  if (!usable) return held_;

  for (const Actuator& actuator : schema.actuators()) {
    if (!schema.available(actuator, situation.values()) &&
        !same_values(actuator.in(held_.action.values()), actuator.rest))
      held_.action.set(actuator.name, actuator.rest);
  }
  // A failing disk is reported, but the agent plays on.
  if (options_.journal != nullptr)
    held_.status = record(situation, held_.action, {.driver = DrivenBy::policy});
  if (!fitted) held_.status = fitted;
  return held_;
}

Status Agent::end_episode(Ending ending) {
  switch_to(Mode::idle);
  return recorder_.end_episode(ending);
}

Result<std::size_t> Agent::forget(const Selection& selection) {
  Result<std::size_t> gone = policy_.hide(selection);
  if (!gone || *gone == 0) return gone;
  refitter_->prepare();
  forgot_ = true;
  return gone;
}

Status Agent::finish_learning() {
  refitter_->cancel();
  taught_ = forgot_ = false;
  return policy_.refit();
}

void Agent::cancel_learning() {
  refitter_->cancel();
  taught_ = false;
}

void Agent::set_learning(bool on) {
  // Nothing is learned across the gap.
  if (std::exchange(learning_, on) != on) spell_.reset();
}

void Agent::switch_to(Mode mode) {
  if (std::exchange(rolled_back_, false)) {
    spell_.reset();
    // A failing disk is reported by the next sample.
    static_cast<void>(recorder_.end_episode(Ending::truncated));
  }
  if (std::exchange(mode_, mode) == mode) return;
  spell_.reset();
  clock_.restart();
  performer_.reset(seeds_.next());
  recent_quality_ = 1;
  // Without a journal the recorder does not see the policy's ticks, so it starts afresh.
  if (options_.journal == nullptr) static_cast<void>(recorder_.end_episode());
}

double Agent::ticks_in_a_step() const {
  const double tick = options_.pace.tick_seconds.value_or(0);
  return tick > 0 ? policy_.step_seconds().value_or(0) / tick : 0;
}

Status Agent::keep_fit_fresh() {
  Status fitted = refitter_->tick();
  if (!taught_ && !forgot_) return fitted;
  const bool due = forgot_ || worth_a_refit(policy_, mode_ != Mode::acting);
  if (due && refitter_->start()) taught_ = forgot_ = false;
  return fitted;
}

}  // namespace understudy
