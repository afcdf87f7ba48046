#pragma once

#include "sim/controls.hpp"

namespace understudy::football {

const Controls& controls();

}  // namespace understudy::football
