#include "playbook/teaching/clip.hpp"

#include <algorithm>

#include "common/refusal.hpp"
#include "core/mirror.hpp"

namespace understudy {
namespace {

Clip cut(const Episode& episode, const Moment& moment, const Schema& schema) {
  constexpr double seconds = 1.5;  // On each side.
  const double time = moment.sample.time;
  Clip clip{{episode.recording, episode.id, time - seconds, time + seconds}, {}, 0, moment.mirrored};
  for (const Sample& sample : episode.samples) {
    if (sample == moment.sample) clip.moment = clip.samples.size();
    if (sample.time >= clip.selection.from && sample.time <= clip.selection.to)
      clip.samples.push_back(sample);
  }
  if (!moment.mirrored) return clip;
  const Mirror mirror = must(Mirror::of(schema));
  for (Sample& sample : clip.samples) {
    mirror.reflect_situation(Values(sample.situation), sample.situation);
    mirror.reflect_action(Values(sample.action), sample.action);
  }
  return clip;
}

}  // namespace

std::optional<Clip> clip_around(const Moment& moment, const Recording& teaching) {
  // A fresh sample goes by another name until it is fitted, so any episode that holds it will do.
  const Episode* found = nullptr;
  for (const Episode& episode : teaching.episodes) {
    const bool named = episode.recording == moment.recording && episode.id == moment.episode;
    const auto then = std::ranges::equal_range(episode.samples, moment.sample.time, {}, &Sample::time);
    if ((named || found == nullptr) && std::ranges::count(then, moment.sample) > 0) found = &episode;
  }
  if (found == nullptr) return std::nullopt;
  return cut(*found, moment, teaching.schema);
}

const Sample& sample_at(std::span<const Sample> samples, double time) {
  const auto after = std::ranges::upper_bound(samples, time + 1e-9, {}, &Sample::time);
  return after == samples.begin() ? *after : *(after - 1);
}

}  // namespace understudy
