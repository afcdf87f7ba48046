#pragma once

#include <string_view>

#include "core/episode.hpp"

// An inferred schema's categories are words out of its samples, and must not outlive them. A declared
// schema's are the game's own, which it goes on declaring.
namespace understudy {

inline constexpr std::string_view inferred_label = "schema";

inline void mark_schema_inferred(Recording& recording) {
  recording.labels[std::string(inferred_label)] = "inferred";
}

/// If its schema was inferred, the recording without the categories that no sample has. With `keep_places`,
/// which a tuned network needs, they only lose their words.
Recording without_unused_categories(Recording recording, bool keep_places);

}  // namespace understudy
