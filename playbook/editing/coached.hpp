#pragma once

#include "playbook/editing/trial.hpp"

namespace understudy {

/// Shows a copy of a learned player's policy how to get to the spot. In the option's play, everyone who had
/// that policy has the copy, under a new name in `folder`, or beside the old file if that is empty.
Option coached(const Rehearsal& rehearsal, const Wish& wish, const std::filesystem::path& folder);

}  // namespace understudy
