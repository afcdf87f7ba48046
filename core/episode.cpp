#include "core/episode.hpp"

#include <algorithm>
#include <cmath>

namespace understudy {

bool Sample::operator==(const Sample& other) const {
  return time == other.time && same_values(situation, other.situation) && same_values(action, other.action) &&
         driver == other.driver && correction == other.correction && reward == other.reward &&
         weight == other.weight;
}

bool Episode::operator==(const Episode& other) const {
  return id == other.id && recording == other.recording && labels == other.labels &&
         samples == other.samples && same_values(final_situation, other.final_situation) &&
         ending == other.ending;
}

std::size_t Recording::sample_count() const {
  std::size_t count = 0;
  for (const Episode& episode : episodes) count += episode.samples.size();
  return count;
}

Status check_sample(const Schema& schema, const Sample& sample) {
  if (!std::isfinite(sample.time) || !std::isfinite(sample.reward))
    return Error{"its time or reward is not finite"};
  if (!std::isfinite(sample.weight) || sample.weight < 0) return Error{"its weight must be 0 or more"};
  if (sample.driver > DrivenBy::policy) return Error{"its driver is unknown"};
  if (Status fits = schema.check_situation(sample.situation); !fits) return fits;
  return schema.check_action(sample.action, sample.situation);
}

Status Recording::check() const {
  for (const Episode& episode : episodes) {
    const std::string place = "episode '" + episode.id + "', ";
    for (std::size_t index = 0; index < episode.samples.size(); ++index) {
      Status fits = check_sample(schema, episode.samples[index]);
      if (fits && index > 0 && episode.samples[index].time < episode.samples[index - 1].time) {
        fits = Error{"its time is earlier than the sample before"};
      }
      if (!fits) return fits.error().at(place + "sample " + std::to_string(index));
    }
    if (episode.ending > Ending::truncated) return Error{place + "its ending is unknown"};
    if (episode.final_situation.empty()) continue;
    if (const Status fits = schema.check_situation(episode.final_situation); !fits) {
      return fits.error().at(place + "final situation");
    }
  }
  return {};
}

Episode part_of(const Episode& episode, std::size_t from, std::size_t to) {
  const std::span samples = std::span(episode.samples).subspan(from, to - from);
  Episode part{episode.id,
               episode.recording,
               episode.labels,
               {samples.begin(), samples.end()},
               episode.final_situation,
               episode.ending};
  if (from > 0) {
    part.id = part.id.substr(0, part.id.rfind('@')) + "@" +
              std::to_string(std::llround(samples[0].time * 1000)) + "ms";
  }
  if (to < episode.samples.size()) {
    part.final_situation = episode.samples[to].situation;
    part.ending = Ending::truncated;
  }
  return part;
}

std::vector<Episode> without_span(Episode episode, double from, double to) {
  const std::vector<Sample>& samples = episode.samples;
  const std::size_t first = std::ranges::lower_bound(samples, from, {}, &Sample::time) - samples.begin();
  const std::size_t last = std::ranges::upper_bound(samples, to, {}, &Sample::time) - samples.begin();
  std::vector<Episode> parts;
  if (first >= last) {
    parts.push_back(std::move(episode));
    return parts;
  }
  if (first > 0) parts.push_back(part_of(episode, 0, first));
  if (last < samples.size()) parts.push_back(part_of(episode, last, samples.size()));
  return parts;
}

}  // namespace understudy
