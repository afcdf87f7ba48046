#include "sdk/agent.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/mask.hpp"
#include "sdk/refitter.hpp"
#include "sdk/remote.hpp"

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

Status Agent::serve(std::unique_ptr<Remote> remote) {
  remote_.reset();
  Status ended = end_episode(Ending::truncated);
  seeds_ = Random(remote->seed());
  remote_ = std::move(remote);
  return ended;
}

bool Agent::served() {
  if (remote_ && !remote_->playing()) {
    remote_.reset();
    switch_to(Mode::idle);
  }
  return remote_ != nullptr;
}

Status Agent::learn(const Situation& situation, const Action& action, bool correction) {
  const bool in_a_match = served();
  switch_to(correction ? Mode::correcting : Mode::watching);
  if (in_a_match) return remote_->watch(situation, action);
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
  // It does not wait for the sample's rewards, because the program may end on any tick.
  return recorded && recorder_.fresh_sample() != nullptr ? recorder_.flush() : recorded;
}

const Decision& Agent::act(const Situation& situation) {
  const bool driven = served() && remote_->driven();
  switch_to(Mode::acting);
  const Status fitted = keep_fit_fresh();
  const Schema& schema = policy_.schema();
  const Status usable = policy_.check(situation);
  const double step = ticks_in(driven ? remote_->step_seconds() : policy_.step_seconds().value_or(0));
  decided_ =
      !usable || clock_.tick(situation, step) || !held_.status || no_longer_possible(held_.action, situation);
  if (decided_) {
    const double steps = step > 0 ? std::max(1.0, options_.pace.ticks_per_decision / step) : 1;
    held_ = driven ? remote_->decide(situation, usable, clock_.time())
                   : performer_.decide(situation, usable, static_cast<float>(steps));
    recent_quality_ += forgetting * (held_.quality - recent_quality_);
  }
  if (!usable) return held_;

  for (const Actuator& actuator : schema.actuators()) {
    if (!schema.available(actuator, situation.values()) &&
        !same_values(actuator.in(held_.action.values()), actuator.rest))
      held_.action.set(actuator.name, actuator.rest);
  }
  // A failing disk is reported, but the agent plays on.
  if (options_.journal != nullptr && !remote_)
    held_.status = record(situation, held_.action, {.driver = DrivenBy::policy});
  if (!fitted) held_.status = fitted;
  return held_;
}

Status Agent::reward(float amount, std::string_view name) {
  if (served()) return remote_->reward(name, amount);
  if (!std::isfinite(amount)) return Error{"a reward must be finite"};
  return options_.journal != nullptr && name == score && amount != 0 ? recorder_.reward(amount) : Status{};
}

Status Agent::shadow(const Action& action) {
  return served() && remote_->driven() && mode_ == Mode::acting && decided_ ? remote_->shadow(action)
                                                                            : Status{};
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
  // A link that has failed is reported by the next call that uses it.
  if (remote_) static_cast<void>(remote_->end_episode());
  spell_.reset();
  clock_.restart();
  performer_.reset(seeds_.next());
  recent_quality_ = 1;
  // Without a journal the recorder does not see the policy's ticks, so it starts afresh.
  if (options_.journal == nullptr) static_cast<void>(recorder_.end_episode());
}

double Agent::ticks_in(double seconds) const {
  const double tick = options_.pace.tick_seconds.value_or(0);
  return tick > 0 ? seconds / tick : 0;
}

Status Agent::keep_fit_fresh() {
  Status fitted = refitter_->tick();
  if (!taught_ && !forgot_) return fitted;
  const bool due = forgot_ || worth_a_refit(policy_, mode_ != Mode::acting);
  if (due && refitter_->start()) taught_ = forgot_ = false;
  return fitted;
}

}  // namespace understudy
