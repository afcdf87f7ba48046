#pragma once

#include "sim/controls.hpp"

namespace understudy::soccer {

const Controls& controls();

}  // namespace understudy::soccer
