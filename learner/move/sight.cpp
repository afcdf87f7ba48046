#include "learner/move/sight.hpp"

#include <utility>

#include "learner/portable.hpp"
#include "learner/score/network.hpp"

namespace understudy::learner {

using Use = Sight::Input::Use;

Body Sight::body_in(const Layout& layout, const float* values) const {
  Body body;
  for (std::uint32_t axis = 0; axis < axes_; ++axis) {
    body.place[axis] = layout.place < 0 ? absent : values[layout.place + axis];
    body.velocity[axis] = layout.velocity < 0 ? 0 : values[layout.velocity + axis];
  }
  return body;
}

void Sight::put_body(const Layout& layout, const Body& body, float* values) const {
  for (std::uint32_t axis = 0; axis < axes_; ++axis) {
    values[layout.place + axis] = body.place[axis];
    if (layout.velocity >= 0) values[layout.velocity + axis] = body.velocity[axis];
  }
}

float Sight::offset_to(const float* anchor, const Body& self, const Triple& stretch, Triple& offset) const {
  float square = 1;
  for (std::uint32_t axis = 0; axis < axes_; ++axis) {
    offset[axis] = (anchor[axis] - self.place[axis]) * stretch[axis] / stride_;
    square += offset[axis] * offset[axis];
  }
  return 1 / std::sqrt(square);
}

void Sight::describe(const Layout& layout, const float* values, const Body& self, const Triple& stretch,
                     float* row) const {
  const Scaling& scaling = scaling_of(layout);
  const std::size_t width = scaling.scales.size();
  std::fill_n(row, width, 0);
  if (&layout != &own_) row[layout.column] = 1;
  for (const Input& input : layout.inputs) {
    const float* value = values + input.offset;
    float* out = row + input.column;
    if (std::isnan(*value)) continue;
    if (input.optional) *out++ = 1;
    if (input.use == Use::number) {
      std::copy_n(value, input.size, out);
    } else if (input.use == Use::category) {
      out[std::min(static_cast<std::uint32_t>(*value), input.size - 1)] = 1;
    } else if (input.use == Use::angle) {
      std::ranges::copy(portable::direction(input.size == 0 ? *value : *value * 0.017453292F), out);
    } else if (input.use == Use::anchor) {
      // The offset itself, then its direction and nearness, which tell close things apart.
      Triple offset{};
      const float nearness = offset_to(value, self, stretch, offset);
      for (std::uint32_t axis = 0; axis < axes_; ++axis) {
        out[axis] = offset[axis];
        out[axes_ + axis] = offset[axis] * nearness;
      }
      out[std::size_t{2} * axes_] = nearness;
    } else {
      for (std::uint32_t axis = 0; axis < axes_; ++axis) {
        const float scale = stretch[axis] / stride_;
        out[axis] = value[axis] * scale;
        if (input.use == Use::velocity) out[axes_ + axis] = (value[axis] - self.velocity[axis]) * scale;
      }
    }
  }
  for (std::size_t column = 0; column < width; ++column) {
    const float scaled = (row[column] - scaling.centres[column]) * scaling.scales[column];
    row[column] = std::min(std::max(scaled, -Network::widest_input), Network::widest_input);
  }
}

void Sight::trace(const Layout& layout, const float* values, const Body& self, const Triple& stretch,
                  const float* gradient, Body& to_self, Body& to_other) const {
  const float* const scales = scaling_of(layout).scales.data();
  for (const Input& input : layout.inputs) {
    if (input.use < Use::anchor || std::isnan(values[input.offset])) continue;
    const auto at = [&](std::uint32_t part) {
      const std::uint32_t column = input.column + (input.optional ? 1 : 0) + part;
      return gradient[column] * scales[column];
    };
    Triple offset{};
    float nearness = 0;
    float radial = 0;
    if (input.use == Use::anchor) {
      nearness = offset_to(values + input.offset, self, stretch, offset);
      radial = at(2 * axes_);
      for (std::uint32_t axis = 0; axis < axes_; ++axis) radial += at(axes_ + axis) * offset[axis];
      radial *= nearness * nearness * nearness;
    }
    for (std::uint32_t axis = 0; axis < axes_; ++axis) {
      const float scale = stretch[axis] / stride_;
      if (input.use == Use::own_place) {
        to_other.place[axis] += at(axis) * scale;
      } else if (input.use == Use::velocity) {
        to_other.velocity[axis] += (at(axis) + at(axes_ + axis)) * scale;
        to_self.velocity[axis] -= at(axes_ + axis) * scale;
      } else {
        const float slope = (at(axis) + at(axes_ + axis) * nearness - radial * offset[axis]) * scale;
        to_self.place[axis] -= slope;
        if (std::cmp_equal(input.offset, layout.place)) to_other.place[axis] += slope;
      }
    }
  }
}

}  // namespace understudy::learner
