#pragma once

#include "viewer/replay/studio.hpp"

namespace understudy::viewer {

/// Writes numbers over the heads in the last ImGui item, which shows the shot. Returns who is under the
/// pointer.
std::optional<PlayerId> tag_players(const Shot& shot, const Tracking& match,
                                    const std::set<PlayerId>& chosen_players, bool numbers);

}  // namespace understudy::viewer
