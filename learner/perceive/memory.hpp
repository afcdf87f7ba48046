#pragma once

#include <algorithm>
#include <cmath>

#include "core/schema.hpp"
#include "learner/perceive/features.hpp"

namespace understudy::learner {

/// What is kept of one value's past.
struct Trace {
  float value = absent;
  float age = 0;
};

/// One number about the recent past of a sensor's value, or of an actuator's. Times are in the teacher's
/// steps.
struct Recollection {
  enum class Kind : std::uint8_t {
    lately,     ///< A moving average, which holds the last reading while there is none.
    change,     ///< How far the value is from that.
    since,      ///< The time since it last changed, up to `span`.
    remaining,  ///< How far the agent still is from the point that it aimed at. `value` is the actuator.
  };

  Kind kind = Kind::lately;
  bool of_action = false;  ///< The action before this situation.
  std::uint32_t value = 0;
  float span = 1;

  /// Moves the trace on by `steps`, to this situation.
  float advance(Trace& trace, const Features& layout, ValueView situation, ValueView last_action,
                float steps) const {
    if (kind == Kind::remaining)
      return layout.distance_to(layout.schema().actuators()[value].in(last_action), situation);
    const float now = (of_action ? last_action : situation)[value];
    if (kind == Kind::since) {
      const bool same = now == trace.value || (std::isnan(now) && std::isnan(trace.value));
      // What was so from the start counts as always having been so.
      trace = {now, trace.age == 0 ? span : same ? std::min(span, trace.age + steps) : 1};
      return trace.age;
    }
    const float before = std::isnan(trace.value) ? now : trace.value;
    if (!std::isnan(now)) trace.value = before + std::min(1.0F, steps / span) * (now - before);
    return kind == Kind::lately ? before : now - before;
  }

  friend void fields(auto& io, Recollection& r) { io(r.kind, r.of_action, r.value, r.span); }
};

}  // namespace understudy::learner
