#pragma once

#include <limits>
#include <string>

#include "core/episode.hpp"

namespace understudy {

/// Samples to forget. An empty name matches every recording or episode.
struct Selection {
  std::string recording;
  std::string episode;
  double from = -std::numeric_limits<double>::infinity();  ///< Seconds.
  double to = std::numeric_limits<double>::infinity();

  /// An episode's name also stands for the parts that were cut from it.
  bool names(const Episode& other) const {
    return (recording.empty() || recording == other.recording) &&
           (episode.empty() || episode == other.id || other.id.starts_with(episode + "@"));
  }
  bool holds(const Episode& other, const Sample& sample) const {
    return from <= sample.time && sample.time <= to && names(other);
  }
  friend void fields(auto& io, Selection& s) { io(s.recording, s.episode, s.from, s.to); }
};

}  // namespace understudy
