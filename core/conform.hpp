#pragma once

#include <map>

#include "core/episode.hpp"

namespace understudy {

/// The recording in another schema's layout. Sensors, fields, actuators and categories are matched by name;
/// those that `schema` lacks are dropped, and one that it needs and the recording lacks is an error.
Result<Recording> conform(Recording recording, const Schema& schema);

/// Adds `more` to `recording`, in its schema, which grows by any categories that only `more` has.
Status merge(Recording& recording, Recording more);

/// For each of the channels, the one of its name among the others, or null.
template <class T>
std::vector<const T*> namesakes(const std::vector<T>& channels, const std::vector<T>& others) {
  std::map<std::string_view, const Channel*> named;
  for (const T& other : others) named[other.name] = &other;
  std::vector<const T*> found(channels.size());
  for (std::size_t at = 0; at < found.size(); ++at)
    found[at] = static_cast<const T*>(named[channels[at].name]);
  return found;
}

}  // namespace understudy
