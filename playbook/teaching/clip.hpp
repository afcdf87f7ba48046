#pragma once

#include "learner/inspect.hpp"

namespace understudy {

/// The teaching around a recorded moment.
struct Clip {
  Selection selection;          ///< Forgetting this forgets the clip.
  std::vector<Sample> samples;  ///< Reflected, if it was the moment's mirror image that counted.
  std::size_t moment = 0;       ///< Among the samples.
  bool mirrored = false;
};

/// Nothing if the moment is no longer in the teaching.
std::optional<Clip> clip_around(const Moment& moment, const Recording& teaching);

/// The last sample at or before that time, or the first. There must be one.
const Sample& sample_at(std::span<const Sample> samples, double time);

}  // namespace understudy
