#pragma once

#include "engine/play/play.hpp"
#include "engine/rule.hpp"

// A man in motion before the snap.
namespace understudy::football {

/// Until the last of them is at the end of his path, which is when the ball is snapped. 0 if there is none.
double motion_seconds(const Play& play);

/// Whether he holds his rules until that snap. One who covers a man in motion goes with him.
bool waits_for_motion(const Play& play, const Assignment& player);

/// Tracking is learned from the snap on, so a policy knows nothing of motion. For each man in motion, this
/// gives the learned defender who lines up nearest across from him, as the key.
std::map<PlayerId, PlayerId> trailers_in(const Play& play);

}  // namespace understudy::football
