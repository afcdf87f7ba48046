#pragma once

#include <algorithm>

#include "engine/play/play.hpp"

// Shorthand for writing plays in code.
namespace understudy::football {

inline WrittenRule hold(double seconds) {
  return {"wait", {{"seconds", seconds}}};
}

inline WrittenRule wait_for(std::string event) {
  return {"wait", {{"until", std::move(event)}}};
}

inline WrittenRule aimed(std::string type, std::string target,
                         decltype(WrittenRule::settings) settings = {}) {
  settings["target"] = std::move(target);
  return {std::move(type), std::move(settings)};
}

inline double snap_time(const Play& play) {
  const auto snap = std::ranges::find(play.cues, "snap", &Play::Cue::event);
  return snap != play.cues.end() ? snap->time : 0;
}

/// Whether he may be thrown to.
inline bool is_eligible(std::string_view role) {
  return role != "OL" && role != "QB";
}

}  // namespace understudy::football
