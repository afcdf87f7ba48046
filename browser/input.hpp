#pragma once

namespace understudy::browser {

/// What ImGui does not do for fingers: a pinch zooms, a swipe scrolls, and a long press shows a control's
/// tip and does not press it. Call it at the start of each frame.
void follow_fingers();

}  // namespace understudy::browser
