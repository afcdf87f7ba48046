#pragma once

#include "sim/controls.hpp"

namespace understudy::squad {

const Controls& controls();

}  // namespace understudy::squad
