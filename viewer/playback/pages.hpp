#pragma once

#include "datasets/tracking_files.hpp"
#include "engine/playback.hpp"
#include "viewer/page.hpp"

// The pages that show play along a timeline.
namespace understudy::viewer {

/// Sets two sides against each other, scripted or learned.
std::unique_ptr<Page> match_page(const Game& game);
/// A saved match or play.
std::unique_ptr<Page> clip_page(Playback playback, std::string title);
/// Real plays, with a policy's ghosts beside the players.
std::unique_ptr<Page> tracking_page(TrackingSet set, std::string title);

}  // namespace understudy::viewer
