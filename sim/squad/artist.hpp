#pragma once

#include "sim/artist.hpp"

namespace understudy::squad {

const Artist& artist();

}  // namespace understudy::squad
