#pragma once

#include "sim/artist.hpp"

namespace understudy::football {

const Artist& artist();

}  // namespace understudy::football
