#include "datasets/inputs.hpp"

#include <algorithm>
#include <iostream>

#include "common/progress.hpp"
#include "common/refusal.hpp"
#include "core/conform.hpp"
#include "core/mask.hpp"
#include "datasets/arrays/arrays.hpp"
#include "datasets/collection.hpp"
#include "datasets/editing.hpp"
#include "datasets/files.hpp"
#include "datasets/match_files.hpp"
#include "datasets/nfl/reading.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/schema_file.hpp"
#include "datasets/words.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

/// `recordings` are the files among the inputs that are read by other means.
Recording tracking_samples(Inputs inputs, const std::vector<fs::path>& recordings) {
  const auto taken = [&](const fs::path& file) { return std::ranges::count(recordings, file) > 0; };
  std::erase_if(inputs.files, taken);
  TrackingSet set = load_tracking(inputs);
  std::erase_if(set.left_out.files, taken);
  Recording recording = inputs.samples_of(set, inputs.filter(set.sport), inputs.progress("Sampling"));
  std::cerr << set.left_out.report();
  if (recording.episodes.empty()) throw Refusal(inputs.files.front().string() + ": no play is left to use");
  return recording;
}

Recording match_samples(const fs::path& file, const Inputs& inputs) {
  TrackingSet set{.sport = Sport::soccer};
  set.plays.push_back(read_match(file, inputs.progress("Reading")));
  return inputs.samples_of(set, inputs.filter(set.sport), {});
}

Recording situations_in(Recording recording, const Schema& policy) {
  recording.schema = must(Schema::make({recording.schema.sensors(), policy.actuators()}));
  for (Episode& episode : recording.episodes) {
    for (Sample& sample : episode.samples) sample.action = policy.rest_action();
  }
  return must(conform(std::move(recording), policy));
}

/// Renames each recording as it arrives, so that it can match the others.
class Gathering {
 public:
  Gathering(const Inputs& inputs, const std::optional<Schema>& schema, const Schema* policy)
      : collection_(policy != nullptr ? std::nullopt : schema), policy_(policy) {
    for (const std::string& rename : inputs.renames) {
      const std::size_t sign = rename.find('=');
      if (sign == std::string::npos) throw Refusal("--rename: give OLD=NEW, not " + in_quotes(rename));
      names_[rename.substr(0, sign)] = rename.substr(sign + 1);
      unmet_.push_back(rename.substr(0, sign));
    }
  }

  void add(RecordingStream recording, const std::string& source) {
    const std::vector<std::string> unknown =
        at_place(source + ": after --rename", [&] { return rename_channels(recording.outline, names_); });
    std::erase_if(unmet_, [&](const std::string& name) { return std::ranges::count(unknown, name) == 0; });
    if (policy_ != nullptr) {
      recording = stream_of(at_place(source + ": it does not fit the policy", [&] {
        return situations_in(collected(std::move(recording)), *policy_);
      }));
    }
    std::cerr << collection_.add(std::move(recording), source);
  }

  RecordingStream take() && {
    if (!unmet_.empty()) throw Refusal("--rename: no input has a sensor or actuator named " + listed(unmet_));
    return std::move(collection_).take();
  }

 private:
  Collection collection_;
  const Schema* policy_;
  std::map<std::string, std::string> names_;
  std::vector<std::string> unmet_;
};

void add_tables(const std::vector<fs::path>& files, const Inputs& inputs, const plain::Choices& choices,
                Gathering& gathering) {
  const plain::Tables tables({files.begin(), files.end()}, choices, inputs.progress("Scanning"));
  if (!choices.situations_only) std::cerr << tables.description();
  const Progress progress = inputs.progress("Reading");
  for (std::size_t index = 0; index < files.size(); ++index) {
    auto [recording, notes] = tables.read(index, inputs.conditions(), part_of(progress, index, files.size()));
    std::cerr << notes;
    gathering.add(std::move(recording), files[index].string());
  }
}

/// Unless `alone`, one in which nothing was played is left out.
void add_recordings(const std::vector<fs::path>& files, const Inputs& inputs, bool alone,
                    Gathering& gathering) {
  std::vector<std::pair<RecordingStream, std::string>> opened;
  for (const fs::path& file : files) {
    try {
      opened.emplace_back(open_recording(file, inputs.unshifted), file.string());
      keep_episodes(opened.back().first, inputs.conditions());
    } catch (const arrays::NothingPlayed& empty) {
      if (alone && opened.empty() && file == files.back()) throw;
      std::cerr << empty.what() << ", so it is left out\n";
    }
  }
  // The first one's sensors count, and only a session in which the game set a mask has one.
  std::ranges::stable_partition(opened, [](const auto& each) {
    const Schema& schema = each.first.outline.schema;
    return std::ranges::any_of(
        schema.actuators(), [&](const Actuator& actuator) { return mask_of(schema, actuator) != nullptr; });
  });
  for (auto& [recording, source] : opened) gathering.add(std::move(recording), source);
}

/// The files by the reader that they need.
struct Sorted {
  std::vector<fs::path> recordings;
  std::vector<fs::path> tables;
  bool tracking = false;  ///< The tables are NFL tracking and its side files.
  std::vector<fs::path> matches;

  explicit Sorted(const Inputs& inputs) {
    const bool may_be_tracking = !inputs.columns.names_columns() && inputs.schema.empty();
    if (may_be_tracking) matches = matches_in(inputs.files);
    if (!matches.empty()) {
      for (const fs::path& path : inputs.files) {
        std::ranges::copy_if(files_under(path), std::back_inserter(recordings), [](const fs::path& file) {
          return file.extension() != ".part" && (is_recording(type_of(file)) || has_recording_name(file));
        });
      }
      check_all_used(inputs.files, matches, recordings);
      return;
    }
    for (const fs::path& file : files_in(inputs.files))
      (type_of(file) == FileType::other && !has_recording_name(file) ? tables : recordings).push_back(file);
    // A game that was started and stopped at once leaves an empty log.
    for (auto table = tables.begin(); table != tables.end() && tables.size() + recordings.size() > 1;) {
      const bool empty = fs::is_empty(*table);
      if (empty) std::cerr << table->string() << ": the file is empty, so it is left out\n";
      table = empty ? tables.erase(table) : table + 1;
    }
    tracking = may_be_tracking && std::ranges::any_of(tables, [](const fs::path& file) {
                 return nfl::is_tracking(Table(file));
               });
    const std::string first = inputs.files.at(0).string();
    if (!tracking && !inputs.roles.empty()) {
      throw Refusal(first + ": --role picks players from tracking, and there is none here; use --where");
    }
    if (tables.empty() && inputs.columns.names_columns()) {
      throw Refusal(
          first +
          ": --actions and the like name a table's columns, and there is no table here; leave them out");
    }
  }
};

/// With a `policy`, only the situations.
RecordingStream gathered(const Inputs& inputs, const Schema* policy) {
  plain::Choices choices = inputs.columns;
  if (!inputs.schema.empty()) choices.schema = read_schema(inputs.schema);
  const Sorted files(inputs);
  Gathering gathering(inputs, choices.schema, policy);
  if (policy != nullptr && !choices.schema && inputs.renames.empty()) {
    choices.schema = *policy;
    choices.situations_only = true;
  }
  add_recordings(files.recordings, inputs, files.tables.empty() && files.matches.empty(), gathering);
  for (const fs::path& file : files.matches)
    gathering.add(stream_of(match_samples(file, inputs)), file.string());
  if (files.tracking) {
    gathering.add(stream_of(tracking_samples(inputs, files.recordings)), files.tables.front().string());
  } else if (!files.tables.empty()) {
    add_tables(files.tables, inputs, choices, gathering);
  }
  RecordingStream recording = std::move(gathering).take();
  if (recording.sample_count() == 0) {
    throw Refusal(inputs.files.front().string() +
                  (inputs.where.empty() ? ": it holds no samples" : ": no sample meets --where"));
  }
  const fs::path named =
      inputs.schema.empty() && !files.tables.empty() ? schema_beside(files.tables.front()) : inputs.schema;
  if (const std::string words = fs::is_regular_file(named) ? words_in(named) : ""; !words.empty())
    recording.outline.labels[words_label] = words;
  return recording;
}

Recording tables_in(const fs::path& path, std::optional<Schema> schema) {
  const std::vector<fs::path> files = files_in({path});
  const plain::Tables tables({files.begin(), files.end()},
                             {.schema = std::move(schema), .times_unused = true});
  Recording all{tables.schema(), {}, {}};
  for (std::size_t index = 0; index < files.size(); ++index)
    std::ranges::move(collected(tables.read(index).recording).episodes, std::back_inserter(all.episodes));
  return all;
}

}  // namespace

TrackingFilter Inputs::filter(Sport sport) const {
  if (!roles.empty()) return {roles, conditions()};
  return {sport == Sport::soccer ? std::vector<std::string>{"DF", "MF", "FW"}
                                 : std::vector<std::string>{"DB", "LB"},
          conditions()};
}

TrackingSet load_tracking(const Inputs& inputs) {
  const std::vector<fs::path> matches = matches_in(inputs.files);
  if (matches.empty())
    return read_tracking(inputs.files, inputs.filter(Sport::american_football), inputs.progress("Reading"));
  check_all_used(inputs.files, matches);
  TrackingSet set{.sport = Sport::soccer};
  for (const fs::path& file : matches) set.plays.push_back(read_match(file, inputs.progress("Reading")));
  return set;
}

std::vector<fs::path> Inputs::all_files() const {
  std::vector<fs::path> all = files;
  if (!schema.empty()) all.push_back(schema);
  return all;
}

RecordingStream open_inputs(const Inputs& inputs) {
  return gathered(inputs, nullptr);
}

Recording load_situations(const Inputs& inputs, const Schema& policy) {
  return collected(gathered(inputs, &policy));
}

Recording load_inputs(const Inputs& inputs) {
  return collected(open_inputs(inputs));
}

Result<Recording> reread(const fs::path& path, const Schema& schema) {
  try {
    if (is_recording(type_of(path))) return read_recording(path);
    try {
      return tables_in(path, schema);
    } catch (const std::exception&) {
      // A table whose columns were renamed does not fit the schema.
      return tables_in(path, std::nullopt);
    }
  } catch (const std::exception& error) {
    return Error{error.what()};
  }
}

}  // namespace understudy
