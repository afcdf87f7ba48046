#pragma once

#include "playbook/scouting.hpp"

namespace understudy::football {

/// What a club did on offence and on defence, by down and distance and by the offence's formation.
std::vector<Tendencies> tendencies_of(std::span<const Tracking> plays, std::string_view club);

}  // namespace understudy::football
