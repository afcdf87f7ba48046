#include "learner/label/frame.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "learner/portable.hpp"
#include "learner/score/matrix.hpp"

namespace understudy::learner {
namespace {

using Axes = std::array<std::array<float, 3>, 3>;

/// Along the way from `origin` to `anchor`, then across it. False if they are the same place.
bool axes_toward(ValueView anchor, ValueView origin, Axes& axes) {
  std::array<float, 3> along{};
  for (std::size_t axis = 0; axis < anchor.size(); ++axis)
    along[axis] = anchor[axis] - (axis < origin.size() ? origin[axis] : 0);
  const float length = portable::hypot(along[0], along[1], along[2]);
  if (!(length > 0)) return false;
  for (float& part : along) part /= length;
  const float flat = portable::hypot(along[0], along[1]);
  const std::array across =
      flat > 0 ? std::array{-along[1] / flat, along[0] / flat, 0.0F} : std::array{1.0F, 0.0F, 0.0F};
  axes = {along,
          across,
          {-along[2] * across[1], along[2] * across[0], along[0] * across[1] - along[1] * across[0]}};
  return true;
}

}  // namespace

bool can_anchor(const Schema& schema, const Sensor& sensor, const Actuator& actuator) {
  if (actuator.kind == Kind::target) return sensor.name == actuator.list;
  if (actuator.kind != Kind::point && actuator.kind != Kind::vector) return false;
  if (actuator.kind == Kind::vector && sensor.name == schema.spec().origin) return false;
  const Sensor* place = sensor.kind == Kind::entities ? place_field(sensor) : &sensor;
  return place != nullptr && place->anchor && place->size == actuator.size;
}

[[gnu::cold]] bool can_measure(const Schema& schema, Frame frame, const Actuator& actuator) {
  const auto exists = [&](std::int32_t index) {
    return static_cast<std::size_t>(index) < schema.sensors().size();
  };
  if (frame == Frame{}) return true;
  if (!exists(frame.sensor) || !can_anchor(schema, schema.sensors()[frame.sensor], actuator)) return false;
  if (frame.velocity == none) return true;
  return actuator.kind == Kind::point && !frame.is_list(schema) && exists(frame.velocity) &&
         schema.sensors()[frame.velocity].kind == Kind::vector &&
         schema.sensors()[frame.velocity].size == actuator.size;
}

ValueView FrameTransform::anchor(Frame frame, std::int32_t entity) const {
  const Sensor& sensor = layout_.schema().sensors()[frame.sensor];
  if (sensor.kind != Kind::entities) return sensor.in(situation_);
  return entity == none ? ValueView{}
                        : place_field(sensor)->in(layout_.schema().rows(sensor, situation_)[entity]);
}

std::int32_t FrameTransform::entity_aimed_at(Frame frame, ValueView value) const {
  const Schema& schema = layout_.schema();
  if (!frame.is_list(schema)) return none;
  if (actuator_.kind == Kind::target) return static_cast<std::int32_t>(value[0]);
  std::int32_t best = none;
  float least = std::numeric_limits<float>::infinity();
  const auto count =
      static_cast<std::int32_t>(schema.rows(schema.sensors()[frame.sensor], situation_).size());
  for (std::int32_t entity = 0; entity < count; ++entity) {
    std::array<float, 3> offset{};
    if (!to_offset(frame, entity, value, offset)) continue;
    const float miss =
        actuator_.kind == Kind::point ? portable::hypot(offset[0], offset[1], offset[2]) : -offset[0];
    if (miss < least) {
      least = miss;
      best = entity;
    }
  }
  return best;
}

bool FrameTransform::to_offset(Frame frame, std::int32_t entity, ValueView value,
                               std::span<float> offset) const {
  if (actuator_.kind != Kind::target || frame.sensor == none)
    return convert(frame, entity, value, offset, true);
  offset[0] = 0;
  return entity != none;
}

bool FrameTransform::to_value(Frame frame, std::int32_t entity, ValueView offset,
                              std::span<float> value) const {
  if (actuator_.kind != Kind::target || frame.sensor == none)
    return convert(frame, entity, offset, value, false);
  value[0] = static_cast<float>(entity);
  return true;
}

bool FrameTransform::convert(Frame frame, std::int32_t entity, ValueView from, std::span<float> to,
                             bool inward) const {
  if (frame.sensor == none) {
    std::ranges::copy(from, to.begin());
    return true;
  }
  const ValueView place = anchor(frame, entity);
  if (place.empty() || std::isnan(place[0])) return false;
  const std::size_t size = place.size();
  if (actuator_.kind == Kind::point && frame.velocity == none) {
    for (std::size_t i = 0; i < size; ++i) to[i] = inward ? from[i] - place[i] : from[i] + place[i];
    return true;
  }
  const ValueView origin = layout_.origin(situation_);
  Axes axes;
  Place start{};
  if (frame.velocity != none) {
    if (!axes_toward(layout_.schema().sensors()[frame.velocity].in(situation_), {}, axes)) return false;
    float ahead = 0;
    for (std::size_t i = 0; i < size; ++i)
      ahead += ((i < origin.size() ? origin[i] : 0) - place[i]) * axes[0][i];
    for (std::size_t i = 0; i < size; ++i) start[i] = place[i] + std::max(0.0F, ahead) * axes[0][i];
  } else if (!axes_toward(place, origin, axes)) {
    return false;
  }
  for (std::size_t i = 0; i < size; ++i) {
    to[i] = inward ? 0 : start[i];
    for (std::size_t j = 0; j < size; ++j)
      to[i] += inward ? axes[i][j] * (from[j] - start[j]) : axes[j][i] * from[j];
  }
  return true;
}

}  // namespace understudy::learner
