#pragma once

#include "core/episode.hpp"

namespace understudy {

/// The recording in another schema's layout. Sensors, fields, actuators and categories are matched by name;
/// those that `schema` lacks are dropped, and one that it needs and the recording lacks is an error.
Result<Recording> conform(Recording recording, const Schema& schema);

/// Adds `more` to `recording`, in its schema, which grows by any categories that only `more` has.
Status merge(Recording& recording, Recording more);

}  // namespace understudy
