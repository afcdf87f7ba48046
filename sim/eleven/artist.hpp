#pragma once

#include "sim/artist.hpp"

namespace understudy::eleven {

const Artist& artist();

}  // namespace understudy::eleven
