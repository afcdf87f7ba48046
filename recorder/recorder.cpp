#include "recorder/recorder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace understudy {

bool DecisionClock::tick(const Situation& situation, double fewest_ticks) {
  const double period = std::max({1.0, fewest_ticks, static_cast<double>(pace_.ticks_per_decision)});
  const auto now = static_cast<double>(ticks_++);
  bool due = std::floor((now + 0.5) / period) != std::floor((now - 0.5) / period);
  const Schema& schema = situation.schema();
  for (std::size_t index = 0; index < available_.size(); ++index) {
    const bool available = schema.available(schema.actuators()[index], situation.values());
    due = due || (available && available_[index] == 0);
    available_[index] = available ? 1 : 0;
  }
  return due;
}

void DecisionClock::restart() {
  ticks_ = 0;
  std::ranges::fill(available_, 0);
}

Recorder::Recorder(Sink& sink, Pace pace, Labels labels)
    : sink_(sink), labels_(std::move(labels)), clock_(pace, sink.schema()) {}

Recorder::~Recorder() {
  try {
    static_cast<void>(end_episode(Ending::unfinished));
  } catch (const std::bad_alloc&) {
    return;  // An episode with no end is unfinished too.
  }
}

Status Recorder::tick(const Situation& situation, const Action& action, const Marks& marks) {
  fresh_ = false;
  if (situation.schema() != sink_.schema() || action.schema() != sink_.schema()) {
    return Error{"the situation and action must use the recording's schema", ErrorCode::other_schema};
  }
  if (Status fits = situation.check(); !fits) return fits;
  if (Status fits = action.check(situation); !fits) return fits;
  if (!std::isfinite(marks.reward) || !std::isfinite(marks.weight) || marks.weight < 0) {
    return Error{"a reward must be finite, and a weight 0 or more"};
  }

  const bool due = clock_.tick(situation);
  if (!std::isfinite(clock_.time()) || std::signbit(clock_.time()))
    return Error{"tick_seconds must be a positive number"};
  Status stored;
  if (due || !latest_ || latest_->driver != marks.driver || pressed(action)) {
    stored = flush();
    latest_ = {clock_.time(), situation.values(), action.values(), marks.driver, marks.correction, 0,
               marks.weight};
    pending_ = fresh_ = true;
    stored_ = false;
  }
  latest_->reward += marks.reward;
  last_action_ = action.values();
  return stored;
}

Status Recorder::reward(float amount) {
  if (!latest_) return Error{"a reward must come after a tick, and before its episode ends"};
  if (!std::isfinite(latest_->reward + amount)) return Error{"a reward must be finite"};
  latest_->reward += amount;
  pending_ = true;
  return {};
}

Status Recorder::end_episode(Ending ending, const Situation* final_situation) {
  Status stored = flush();
  latest_.reset();
  fresh_ = false;
  clock_.restart();
  if (const auto episode = std::exchange(episode_, std::nullopt); episode && stored) {
    stored = sink_.end(*episode, ending, final_situation != nullptr ? final_situation->values() : Values{});
  }
  return stored;
}

bool Recorder::pressed(const Action& action) const {
  return std::ranges::any_of(sink_.schema().actuators(), [&](const Actuator& actuator) {
    const ValueView now = actuator.in(action.values());
    const ValueView before = actuator.in(last_action_);
    if (same_values(now, before)) return false;
    // A category's rest value is often a real choice, such as "left", so every change counts.
    if (actuator.kind == Kind::category) return true;
    return !same_values(now, actuator.rest) && (actuator.discrete() || same_values(before, actuator.rest));
  });
}

Status Recorder::flush() {
  if (!std::exchange(pending_, false)) return {};
  if (!episode_) episode_ = sink_.begin("", labels_);
  if (std::exchange(stored_, true)) {
    if (Status rewound = sink_.rewind(*episode_, latest_->time); !rewound) return rewound;
  }
  return sink_.add(*episode_, *latest_);
}

}  // namespace understudy
