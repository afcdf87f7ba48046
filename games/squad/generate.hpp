#pragma once

#include "games/squad/map.hpp"

namespace understudy::squad {

/// Eight men on the left, and on the right an objective that one to three threats guard, among scattered
/// buildings and low walls.
Map generate_map(std::uint64_t seed);

}  // namespace understudy::squad
