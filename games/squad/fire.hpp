#pragma once

#include "games/squad/state.hpp"

namespace understudy::squad {

/// Everyone who aims and is ready fires a round, which pins its target and may hit him.
void exchange_fire(World& world);

}  // namespace understudy::squad
