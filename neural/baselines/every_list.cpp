#include <algorithm>

#include "neural/baselines.hpp"

namespace understudy {

Schema with_every_list_seen(const Recording& recording) {
  constexpr std::size_t most = 16;
  SchemaSpec spec = recording.schema.spec();
  for (Sensor& list : spec.sensors) {
    if (list.kind != Kind::entities || list.nearest > 0) continue;
    std::size_t longest = recording.episodes.empty() ? most : 0;
    for (const Episode& episode : recording.episodes) {
      for (const Sample& sample : episode.samples)
        longest = std::max(longest, recording.schema.rows(list, sample.situation).size());
    }
    list.nearest = static_cast<std::uint32_t>(std::min(longest, most));
  }
  // Very wide entities may make more features than a schema can have.
  const Result<Schema> wider = Schema::make(std::move(spec));
  return wider ? *wider : recording.schema;
}

}  // namespace understudy
