#pragma once

#include "sim/play/play.hpp"

namespace understudy {

/// The files in examples/team-plays, without their endings.
std::vector<std::string> shipped_team_plays();
Play shipped_team_play(const std::string& name);

}  // namespace understudy
