#include "datasets/collection.hpp"

#include <algorithm>
#include <set>

#include "core/conform.hpp"
#include "datasets/editing.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"

namespace understudy {
namespace {

template <class T>
void name_unplaced(const std::vector<T>& had, const std::vector<T>& kept, const std::string& prefix,
                   std::vector<std::string>& names) {
  for (const T& channel : had) {
    const T* twin = find_named(kept, channel.name);
    if (twin == nullptr) {
      names.push_back(prefix + channel.name);
    } else if constexpr (std::is_same_v<T, Sensor>) {
      name_unplaced(channel.fields, twin->fields, channel.name + ".", names);
    }
  }
}

std::string value_for(const Condition& condition, const Recording& recording, const Episode& episode) {
  if (condition.is_about("episode")) return episode.id;
  if (condition.is_about("recording")) return episode.recording;
  for (const Labels* labels : {&episode.labels, &recording.labels}) {
    if (const std::string* value = condition.find_in(*labels)) return *value;
  }
  if (condition.is_about("samples")) return std::to_string(episode.samples.size());
  return condition.is_about("reward") ? number_text(widened(static_cast<float>(total_reward(episode)))) : "";
}

}  // namespace

std::string Collection::add(Recording recording, const std::string& source) {
  const Schema had = recording.schema;
  if (given_) {
    Result<Recording> conformed = conform(std::move(recording), *given_);
    if (!conformed) throw Refusal(source + ": it does not fit the schema: " + conformed.error().message);
    recording = *std::move(conformed);
  }
  std::size_t kept = merged_ ? merged_->episodes.size() : 0;
  if (!merged_) {
    merged_ = std::move(recording);
    first_source_ = source;
  } else if (const Status merged = merge(*merged_, std::move(recording)); !merged) {
    throw Refusal(source + ": it does not fit " + first_source_ + ": " + merged.error().message +
                  "; leave one out, or give a --schema that both fit");
  }

  std::vector<std::string> repeated;
  std::vector<std::string> renamed;
  std::vector<Episode>& episodes = merged_->episodes;
  for (std::size_t index = kept; index < episodes.size(); ++index) {
    Episode episode = std::move(episodes[index]);
    const std::string id = episode.id;
    auto taken = indices_.find({episode.recording, id});
    for (int copy = 2; taken != indices_.end() && episodes[taken->second].samples != episode.samples;
         ++copy) {
      episode.id = id + "~" + std::to_string(copy);
      taken = indices_.find({episode.recording, episode.id});
    }
    if (taken != indices_.end()) {
      repeated.push_back(id);
      continue;
    }
    if (episode.id != id) renamed.push_back(episode.id);
    indices_[{episode.recording, episode.id}] = kept;
    episodes[kept++] = std::move(episode);
  }
  episodes.resize(kept);

  std::vector<std::string> unplaced;
  name_unplaced(had.sensors(), merged_->schema.sensors(), "", unplaced);
  name_unplaced(had.actuators(), merged_->schema.actuators(), "", unplaced);
  std::string notes;
  const auto note = [&](const std::vector<std::string>& items, const std::string& what) {
    if (!items.empty()) notes += source + ": " + what + ": " + listed(items, 10) + "\n";
  };
  note(unplaced, "left out what " + (given_ ? "the schema" : first_source_) + " does not have");
  note(repeated, "left out " + counted(repeated.size(), "episode") + " that an earlier file has too");
  note(renamed, "renamed " + counted(renamed.size(), "episode") + " whose recording and id were taken");
  return notes;
}

void keep_episodes(Recording& recording, const std::vector<Condition>& where) {
  if (where.empty()) return;
  std::set<std::string> known{"episode", "recording", "reward", "samples"};
  for (const auto& [name, value] : recording.labels) known.insert(name);
  for (const Episode& episode : recording.episodes) {
    for (const auto& [name, value] : episode.labels) known.insert(name);
  }
  for (const Condition& condition : where) {
    condition.check_column({known.begin(), known.end()});
    std::erase_if(recording.episodes, [&](const Episode& episode) {
      return !condition.holds(value_for(condition, recording, episode));
    });
  }
}

}  // namespace understudy
