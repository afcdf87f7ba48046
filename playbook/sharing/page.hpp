#pragma once

#include "playbook/sharing/practice.hpp"

namespace understudy {

/// One HTML file for players' phones, which loads nothing. It has each block's diagram, notes and jobs, and
/// where everyone was in one run. It holds no policy, no teaching and no name of a file.
std::string page_of(const PracticePlan& plan, const Rehearsals& rehearsals);

}  // namespace understudy
