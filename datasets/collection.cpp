#include "datasets/collection.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "common/refusal.hpp"
#include "core/conform.hpp"
#include "core/naming.hpp"
#include "datasets/editing.hpp"
#include "datasets/files.hpp"

namespace understudy {
namespace {

template <class T>
void name_unplaced(const std::vector<T>& had, const std::vector<T>& kept, const std::string& prefix,
                   std::vector<std::string>& names) {
  const std::vector<const T*> twins = namesakes(had, kept);
  for (const T& channel : had) {
    const T* twin = twins[&channel - had.data()];
    if (twin == nullptr) {
      names.push_back(prefix + channel.name);
    } else if constexpr (std::is_same_v<T, Sensor>) {
      name_unplaced(channel.fields, twin->fields, channel.name + ".", names);
    }
  }
}

/// `misfit` begins any refusal.
void conform(RecordingStream& stream, const Schema& schema, const std::string& misfit) {
  if (stream.outline.schema == schema) return;
  const Recording had = stream.outline;
  stream.outline = at_place(misfit, [&] { return must(conform(had, schema)); });
  stream.for_each_piece = [=, before = std::move(stream.for_each_piece)](const PieceVisitor& visit) {
    before([&](const Piece& piece) {
      Recording part{had.schema, {}, {{.id = had.episodes[piece.episode].id}}};
      part.episodes[0].samples.assign(piece.samples.begin(), piece.samples.end());
      part =
          at_place(piece.first == 0 ? misfit : formatted("{}, counting from sample {}", misfit, piece.first),
                   [&] { return must(conform(std::move(part), schema)); });
      visit({piece.episode, piece.first, part.episodes[0].samples});
    });
  };
}

std::string value_for(const Condition& condition, const RecordingStream& recording, std::size_t index,
                      double reward) {
  const Episode& episode = recording.outline.episodes[index];
  if (condition.is_about("episode")) return episode.id;
  if (condition.is_about("recording")) return episode.recording;
  for (const Labels* labels : {&episode.labels, &recording.outline.labels}) {
    if (const std::string* value = condition.find_in(*labels)) return *value;
  }
  if (condition.is_about("samples")) return std::to_string(recording.lengths[index]);
  return condition.is_about("reward") ? number_text(widened(static_cast<float>(reward))) : "";
}

}  // namespace

std::string Collection::add(RecordingStream recording, const std::string& source) {
  const Schema had = recording.outline.schema;
  if (given_) {
    conform(recording, *given_, source + ": it does not fit the schema");
    recording.outline.labels.erase(std::string(inferred_label));
  }
  const Recording heading{recording.outline.schema, recording.outline.labels};
  const std::string misfit = source + ": it does not fit " + first_source_;
  if (parts_.empty()) {
    heading_ = heading;
    first_source_ = source;
  } else if (const Status merged = merge(heading_, heading); !merged) {
    throw Refusal(misfit + ": " + merged.error().message +
                  "; leave one out, match their names with --rename, or give a --schema that both fit");
  }
  conform(recording, heading_.schema, misfit);
  Part& part = parts_.emplace_back(Part{std::move(recording), source});

  std::vector<std::string> repeated;
  std::vector<std::string> renamed;
  for (Episode& episode : part.recording.outline.episodes) {
    const Place place{parts_.size() - 1, part.kept.size()};
    const auto [first, last] = places_.equal_range({episode.recording, episode.id});
    part.kept.push_back(std::none_of(
        first, last, [&](const auto& other) { return digest_at(other.second) == digest_at(place); }));
    if (!part.kept.back()) {
      repeated.push_back(episode.id);
      continue;
    }
    const auto here =
        std::count_if(first, last, [&](const auto& other) { return other.second.part == place.part; });
    if (here < std::distance(first, last)) clashing_.insert(episode.recording);
    places_.insert({{episode.recording, episode.id}, place});
    if (here > 0) renamed.push_back(episode.id += "~" + std::to_string(here + 1));
  }

  std::vector<std::string> unplaced;
  name_unplaced(had.sensors(), heading_.schema.sensors(), "", unplaced);
  name_unplaced(had.actuators(), heading_.schema.actuators(), "", unplaced);
  std::string notes;
  const auto note = [&](const std::vector<std::string>& items, const std::string& what) {
    if (!items.empty()) notes += source + ": " + what + ": " + listed(items, 10) + "\n";
  };
  note(unplaced, "left out what " + (given_ ? "the schema" : first_source_) + " does not have");
  note(repeated, "left out " + counted(repeated.size(), "episode") + " that an earlier file has too");
  note(renamed, "renamed " + counted(renamed.size(), "episode") + " whose recording and id were taken");
  return notes;
}

void Collection::name_apart(const std::string& name, const std::set<std::size_t>& holders) {
  std::vector<std::filesystem::path> files;
  std::size_t own_files = 0;
  for (const std::size_t holder : holders) {
    const std::filesystem::path& source = parts_[holder].source;
    const bool own = name_of_recording(source) == name;
    own_files += own ? 1 : 0;
    files.push_back(own ? source : std::filesystem::path(without_data_extension(source)) / name);
  }
  // Otherwise they are parts of one recording, such as `split` makes.
  if (own_files < 2 && !clashing_.contains(name)) return;
  const std::vector<std::string> names = names_apart(files);
  for (std::size_t at = 0; const std::size_t holder : holders) {
    for (Episode& episode : parts_[holder].recording.outline.episodes) {
      if (episode.recording == name) episode.recording = names[at];
    }
    ++at;
  }
}

RecordingStream Collection::take() && {
  std::map<std::string, std::set<std::size_t>> holders;
  for (const auto& [key, place] : places_) holders[key.first].insert(place.part);
  for (const auto& [name, parts] : holders) name_apart(name, parts);
  RecordingStream whole{std::move(heading_)};
  for (Part& part : parts_) {
    keep_only(part.recording, part.kept);
    std::ranges::move(std::exchange(part.recording.outline.episodes, {}),
                      std::back_inserter(whole.outline.episodes));
    std::ranges::copy(part.recording.lengths, std::back_inserter(whole.lengths));
  }
  whole.for_each_piece = [parts = std::move(parts_)](const PieceVisitor& visit) {
    for (std::size_t before = 0; const Part& part : parts) {
      part.recording.for_each_piece(
          [&](const Piece& piece) { visit({before + piece.episode, piece.first, piece.samples}); });
      before += part.recording.lengths.size();
    }
  };
  return whole;
}

std::uint64_t Collection::digest_at(Place place) {
  Part& part = parts_[place.part];
  if (part.digests.empty()) {
    part.digests.resize(part.recording.lengths.size());
    part.recording.for_each_piece(
        [&](const Piece& piece) { add_to_digest(part.digests[piece.episode], piece.samples); });
  }
  return part.digests[place.episode];
}

void keep_episodes(RecordingStream& recording, const std::vector<Condition>& where) {
  if (where.empty()) return;
  std::set<std::string> known{"episode", "recording", "reward", "samples"};
  for (const auto& [name, value] : recording.outline.labels) known.insert(name);
  for (const Episode& episode : recording.outline.episodes) {
    for (const auto& [name, value] : episode.labels) known.insert(name);
  }
  std::vector<double> rewards(recording.lengths.size());
  if (std::ranges::any_of(where, [](const Condition& condition) { return condition.is_about("reward"); })) {
    recording.for_each_piece([&](const Piece& piece) {
      for (const Sample& sample : piece.samples) rewards[piece.episode] += sample.reward;
    });
  }
  std::vector<bool> kept(rewards.size(), true);
  for (const Condition& condition : where) {
    condition.check_column({known.begin(), known.end()});
    for (std::size_t index = 0; index < kept.size(); ++index)
      kept[index] = kept[index] && condition.holds(value_for(condition, recording, index, rewards[index]));
  }
  keep_only(recording, kept);
}

}  // namespace understudy
