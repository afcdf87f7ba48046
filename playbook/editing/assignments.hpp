#pragma once

#include "engine/play/play.hpp"
#include "engine/rule.hpp"

namespace understudy {

/// A player's job as a coach would write it, such as "Motion left, then curl at 12 yd".
std::string job_of(const Play& play, PlayerId player);

}  // namespace understudy
