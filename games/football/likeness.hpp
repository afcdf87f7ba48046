#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "datasets/tracking.hpp"
#include "engine/play/play.hpp"
#include "playbook/scouting.hpp"

namespace understudy::football {

/// The tracked plays, most alike first, by one team's players apart from its linemen. Left out are kicks,
/// those that end within three seconds of the snap, runs if it has a throw, and passes if it has a hand-off.
/// Files that the play's rules name are found from `folder`.
std::vector<Likeness> plays_like(const Play& play, std::span<const Tracking> tracked, int team = 0,
                                 const std::filesystem::path& folder = {});

}  // namespace understudy::football
