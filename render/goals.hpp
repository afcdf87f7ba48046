#pragma once

#include "engine/artist.hpp"

namespace understudy {

/// A soccer goal with its net at each end of a pitch whose centre is the origin. `size` is depth, width,
/// height.
std::vector<Prop> goals(double half_length, Vec3 size);

}  // namespace understudy
