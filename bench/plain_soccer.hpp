#pragma once

#include "core/driver.hpp"
#include "core/episode.hpp"

// Soccer with plain sensors: positions, velocities and the referee's calls, and none that a teacher computes.
namespace understudy {

Recording with_plain_sensors(Recording soccer);
/// Plays the usual game by a driver that has only the plain sensors.
std::unique_ptr<Driver> plain_soccer_driver(const Schema& usual, std::unique_ptr<Driver> plain);

}  // namespace understudy
