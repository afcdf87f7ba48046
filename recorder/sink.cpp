#include "recorder/sink.hpp"

namespace understudy {

Status Sink::add_episode(Episode episode) {
  const Handle handle = begin(std::move(episode.id), std::move(episode.labels));
  for (Sample& sample : episode.samples) {
    if (Status added = add(handle, std::move(sample)); !added) return added;
  }
  return end(handle, episode.ending, std::move(episode.final_situation));
}

Sink::Handle MemorySink::begin(std::string id, Labels labels) {
  const auto handle = static_cast<Handle>(recording.episodes.size());
  recording.episodes.push_back(
      {.id = id.empty() ? std::to_string(handle) : std::move(id), .labels = std::move(labels)});
  return handle;
}

Status MemorySink::add(Handle episode, Sample sample) {
  if (episode >= recording.episodes.size()) return Error{"the episode was never begun"};
  if (Status fits = check_sample(schema(), sample); !fits) return fits;
  std::vector<Sample>& samples = recording.episodes[episode].samples;
  if (!samples.empty() && sample.time < samples.back().time)
    return Error{"time went backwards within an episode"};
  samples.push_back(std::move(sample));
  return {};
}

Status MemorySink::rewind(Handle episode, double time) {
  if (episode >= recording.episodes.size()) return Error{"the episode was never begun"};
  std::vector<Sample>& samples = recording.episodes[episode].samples;
  while (!samples.empty() && samples.back().time >= time) samples.pop_back();
  return {};
}

Status MemorySink::end(Handle episode, Ending ending, Values final_situation) {
  if (episode >= recording.episodes.size()) return Error{"the episode was never begun"};
  if (!final_situation.empty()) {
    if (Status fits = schema().check_situation(final_situation); !fits) return fits;
  }
  recording.episodes[episode].ending = ending;
  recording.episodes[episode].final_situation = std::move(final_situation);
  return {};
}

}  // namespace understudy
