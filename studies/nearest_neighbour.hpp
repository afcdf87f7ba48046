#pragma once

#include "core/cloned.hpp"
#include "core/driver.hpp"
#include "core/episode.hpp"

namespace understudy {

/// A baseline that copies the action of the one nearest sample, by an exact search over every feature in
/// standard deviations. Its quality is always 0.
Cloned<Driver> nearest_neighbour(const Recording& recording);

}  // namespace understudy
