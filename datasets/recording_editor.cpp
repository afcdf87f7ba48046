#include "datasets/recording_editor.hpp"

#include <algorithm>
#include <utility>

namespace understudy {

RecordingEditor::RecordingEditor(Recording recording) : versions_(1) {
  for (Episode& episode : std::exchange(recording.episodes, {})) {
    versions_[0].push_back(std::make_shared<Episode>(std::move(episode)));
  }
  heading_ = std::move(recording);
}

Recording RecordingEditor::recording() const {
  Recording whole = heading_;
  for (const auto& episode : episodes()) whole.episodes.push_back(*episode);
  return whole;
}

void RecordingEditor::cut(std::size_t episode, double from, double to) {
  replace(episode, without_span(*episodes()[episode], from, to));
}

void RecordingEditor::keep(std::size_t episode, double from, double to) {
  const Episode& whole = *episodes()[episode];
  const std::size_t first =
      std::ranges::lower_bound(whole.samples, from, {}, &Sample::time) - whole.samples.begin();
  const std::size_t last =
      std::ranges::upper_bound(whole.samples, to, {}, &Sample::time) - whole.samples.begin();
  first < last ? replace(episode, {part_of(whole, first, last)}) : remove(episode);
}

void RecordingEditor::label(std::size_t episode, const std::string& name, const std::string& value) {
  std::vector<Episode> labelled{*episodes()[episode]};
  labelled[0].labels[name] = value;
  if (value.empty()) labelled[0].labels.erase(name);
  replace(episode, std::move(labelled));
}

void RecordingEditor::replace(std::size_t episode, std::vector<Episode> parts) {
  Episodes next = episodes();
  auto place = next.erase(next.begin() + static_cast<std::ptrdiff_t>(episode));
  for (Episode& part : parts) place = next.insert(place, std::make_shared<Episode>(std::move(part))) + 1;
  versions_.resize(++current_);
  versions_.push_back(std::move(next));
}

}  // namespace understudy
