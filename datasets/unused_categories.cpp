#include "datasets/unused_categories.hpp"

#include <algorithm>
#include <cmath>

#include "common/refusal.hpp"
#include "core/conform.hpp"

namespace understudy {
namespace {

std::vector<bool> categories_in_use(const Channel& channel, Values Sample::* part,
                                    const Recording& recording) {
  std::vector<bool> used(channel.categories.size());
  const auto note = [&](const Values& values) {
    if (!values.empty() && !std::isnan(values[channel.offset]))
      used[static_cast<std::size_t>(values[channel.offset])] = true;
  };
  for (const Episode& episode : recording.episodes) {
    for (const Sample& sample : episode.samples) note(sample.*part);
    if (part == &Sample::situation) note(episode.final_situation);
  }
  return used;
}

template <class T>
void strike_unused(std::vector<T>& channels, Values Sample::* part, const Recording& recording,
                   bool keep_places) {
  for (T& channel : channels) {
    // A number names nobody.
    if (channel.kind != Kind::category || (keep_places && channel.numeric_categories)) continue;
    const std::vector<bool> used = categories_in_use(channel, part, recording);
    std::vector<std::string> kept;
    for (std::size_t at = 0; at < used.size(); ++at) {
      if (used[at] || keep_places)
        kept.push_back(used[at] ? channel.categories[at] : "(forgotten " + std::to_string(at) + ")");
    }
    if constexpr (std::is_same_v<T, Actuator>) {
      const auto rest = static_cast<std::ptrdiff_t>(channel.rest[0]);
      if (!keep_places)
        channel.rest[0] =
            used[rest] ? static_cast<float>(std::count(used.begin(), used.begin() + rest, true)) : 0;
    }
    channel.categories = std::move(kept);
  }
  std::erase_if(channels, [](const T& channel) {
    return channel.kind == Kind::category && channel.categories.empty();
  });
}

}  // namespace

Recording without_unused_categories(Recording recording, bool keep_places) {
  const auto label = recording.labels.find(std::string(inferred_label));
  if (label == recording.labels.end() || label->second != "inferred") return recording;
  SchemaSpec spec = recording.schema.spec();
  strike_unused(spec.sensors, &Sample::situation, recording, keep_places);
  strike_unused(spec.actuators, &Sample::action, recording, keep_places);
  const Schema schema = must(Schema::make(std::move(spec)));
  if (!keep_places) return must(conform(std::move(recording), schema));
  recording.schema = schema;
  return recording;
}

}  // namespace understudy
