#pragma once

#include "sim/artist.hpp"

namespace understudy::soccer {

const Artist& artist();

}  // namespace understudy::soccer
