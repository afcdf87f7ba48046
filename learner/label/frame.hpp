#pragma once

#include <cstdint>

#include "learner/perceive/features.hpp"

namespace understudy::learner {

inline constexpr std::int32_t none = -1;

/// What an action is measured from: nothing, an anchor, a moving anchor's path, or one entity of a list.
///
/// A point is its offset from the anchor. From a path, it is measured along and across that, starting where
/// the path passes nearest to the agent. A vector is its parts along and across the way to the anchor, so
/// that "toward the ball" is one value wherever the ball is. A target is the entity itself.
struct Frame {
  std::int32_t sensor = none;
  std::int32_t velocity = none;  ///< For a path, the sensor that says where the anchor is going.

  bool is_list(const Schema& schema) const {
    return sensor != none && schema.sensors()[sensor].kind == Kind::entities;
  }
  bool operator==(const Frame&) const = default;
};

/// Converts between one actuator's values and their offsets in a frame, in one situation.
class FrameTransform {
 public:
  FrameTransform(const Features& layout, const Actuator& actuator, ValueView situation)
      : layout_(layout), actuator_(actuator), situation_(situation) {}

  /// The entity of a list that `value` aims at most nearly; `none` for other frames or an empty list.
  std::int32_t entity_aimed_at(Frame frame, ValueView value) const;
  /// These fail if the frame's anchor is absent, or has no path because it is at rest.
  bool to_offset(Frame frame, std::int32_t entity, ValueView value, std::span<float> offset) const;
  bool to_value(Frame frame, std::int32_t entity, ValueView offset, std::span<float> value) const;

 private:
  ValueView anchor(Frame frame, std::int32_t entity) const;
  bool convert(Frame frame, std::int32_t entity, ValueView from, std::span<float> to, bool inward) const;

  const Features& layout_;
  const Actuator& actuator_;
  ValueView situation_;
};

/// Whether the actuator's actions can be measured from this sensor.
bool can_anchor(const Schema& schema, const Sensor& sensor, const Actuator& actuator);
/// Likewise for a whole frame, whose sensors may not even exist.
bool can_measure(const Schema& schema, Frame frame, const Actuator& actuator);

}  // namespace understudy::learner
