#include "cli/inputs.hpp"

#include <algorithm>
#include <iostream>

#include "cli/progress.hpp"
#include "datasets/collection.hpp"
#include "datasets/editing.hpp"
#include "datasets/files.hpp"
#include "datasets/match_files.hpp"
#include "datasets/nfl/columns.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/progress.hpp"
#include "datasets/recording_file.hpp"
#include "datasets/refusal.hpp"
#include "datasets/schema_file.hpp"
#include "datasets/text.hpp"
#include "datasets/unused_categories.hpp"
#include "sim/eleven/sensors.hpp"
#include "sim/football/scouting.hpp"
#include "sim/play/wording.hpp"

namespace understudy::cli {
namespace {

namespace fs = std::filesystem;

/// `recordings` are the files among the inputs that are read by other means.
Recording tracking_samples(TrackingInputs inputs, const std::vector<fs::path>& recordings) {
  const auto taken = [&](const fs::path& file) { return std::ranges::count(recordings, file) > 0; };
  std::erase_if(inputs.files, taken);
  TrackingSet set = load_tracking(inputs);
  std::erase_if(set.left_out.files, taken);
  Recording recording = football::recording_of(set, inputs.filter(), progress_bar("Sampling"));
  std::cerr << set.left_out.report();
  if (recording.episodes.empty()) throw Refusal(inputs.files.front().string() + ": no play is left to use");
  return recording;
}

Recording match_samples(const fs::path& file, const eleven::Pick& pick) {
  const TrackedMatch match = read_match(file, progress_bar("Reading"));
  if (match.ball.spells.empty())
    throw Refusal(file.string() + ": it has no ball, and players are learned by where that is");
  Recording recording{
      eleven::schema(), {{"game", "soccer-11"}, {"teacher", "tracking"}}, eleven::episodes_of(match, pick)};
  for (Episode& episode : recording.episodes) episode.recording = match.name;
  return recording;
}

/// Renames each recording as it arrives, so that it can match the others.
class Gathering {
 public:
  Gathering(const Inputs& inputs, const std::optional<Schema>& schema) : collection_(schema) {
    for (const std::string& rename : inputs.renames) {
      const std::size_t sign = rename.find('=');
      if (sign == std::string::npos)
        throw CLI::ValidationError("--rename", "give OLD=NEW, not " + in_quotes(rename));
      names_[rename.substr(0, sign)] = rename.substr(sign + 1);
      unmet_.push_back(rename.substr(0, sign));
    }
  }

  void add(RecordingStream recording, const std::string& source) {
    const std::vector<std::string> unknown =
        at_place(source + ": after --rename", [&] { return rename_channels(recording.outline, names_); });
    std::erase_if(unmet_, [&](const std::string& name) { return std::ranges::count(unknown, name) == 0; });
    std::cerr << collection_.add(std::move(recording), source);
  }

  RecordingStream take() && {
    if (!unmet_.empty()) throw Refusal("--rename: no input has a sensor or actuator named " + listed(unmet_));
    return std::move(collection_).take();
  }

 private:
  Collection collection_;
  std::map<std::string, std::string> names_;
  std::vector<std::string> unmet_;
};

void add_tables(const std::vector<Table>& tables, const Inputs& inputs, const std::optional<Schema>& given,
                Gathering& gathering) {
  const Schema schema = given ? *given : plain::schema_for(tables, inputs.actions, progress_bar("Scanning"));
  const bool inferred = !given && (!inputs.actions.empty() || !exists(schema_beside(tables[0].path())));
  const Progress progress = progress_bar("Reading");
  for (std::size_t index = 0; index < tables.size(); ++index) {
    const std::string source = tables[index].path().string();
    auto [recording, unused] = plain::read_table(tables[index], schema, inputs.filter().where,
                                                 part_of(progress, index, tables.size()));
    if (!unused.empty())
      std::cerr << source << ": left out " << counted(unused.size(), "column") << ": " << listed(unused, 10)
                << '\n';
    if (inferred) mark_schema_inferred(recording);
    gathering.add(stream_of(std::move(recording)), source);
  }
}

/// The files by the reader that they need.
struct Sorted {
  std::vector<fs::path> recordings;
  std::vector<fs::path> tables;
  bool tracking = false;  ///< The tables are NFL tracking and its side files.
  std::vector<fs::path> matches;

  explicit Sorted(const Inputs& inputs) {
    const bool may_be_tracking = inputs.actions.empty() && inputs.schema.empty();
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
    tracking = may_be_tracking && std::ranges::any_of(tables, [](const fs::path& file) {
                 return nfl::is_tracking(Table(file));
               });
    const std::string first = inputs.files.at(0).string();
    if (!tracking && !inputs.roles.empty()) {
      throw Refusal(first + ": --role picks players from tracking, and there is none here; use --where");
    }
    if (tables.empty() && !inputs.actions.empty()) {
      throw Refusal(first + ": --actions names a table's columns, and there is no table here; leave it out");
    }
  }
};

}  // namespace

TrackingFilter TrackingInputs::filter() const {
  return {roles.empty() ? std::vector<std::string>{"DB", "LB"} : roles,
          std::vector<Condition>(where.begin(), where.end())};
}

eleven::Pick TrackingInputs::pick() const {
  return eleven::Pick(roles, filter().where);
}

void add_filter_options(CLI::App& command, TrackingInputs& inputs) {
  command
      .add_option("--role", inputs.roles,
                  "Tracked players to take, by role or position [DB,LB; in soccer DF,MF,FW]")
      ->delimiter(',')
      ->allow_extra_args(false);
  const auto is_condition = [](const std::string& text) -> std::string {
    try {
      return Condition(text), "";
    } catch (const Refusal& refusal) {
      return refusal.what();
    }
  };
  command
      .add_option("--where", inputs.where, "Take only what meets a condition, such as 'down>=3'; repeatable")
      ->check(is_condition)
      ->allow_extra_args(false);
}

void add_tracking_options(CLI::App& command, TrackingInputs& inputs) {
  command.add_option("tracking", inputs.files, "NFL or soccer tracking, as files or folders")->required();
  add_filter_options(command, inputs);
}

TrackingSet load_tracking(const TrackingInputs& inputs) {
  return read_tracking(inputs.files, inputs.filter(), progress_bar("Reading"));
}

std::vector<fs::path> Inputs::all_files() const {
  std::vector<fs::path> all = files;
  if (!schema.empty()) all.push_back(schema);
  return all;
}

void add_input_options(CLI::App& command, Inputs& inputs) {
  command
      .add_option("files", inputs.files,
                  "Recordings, journals, policies, tracking, tables, other tools' demonstrations, or folders")
      ->required();
  add_filter_options(command, inputs);
  CLI::Option* actions = command.add_option("--actions", inputs.actions, "A table's action columns: COL,COL")
                             ->delimiter(',')
                             ->allow_extra_args(false);
  command.add_option("--schema", inputs.schema, "The sensors and actuators to take, S.toml")
      ->excludes(actions);
  command
      .add_option("--rename", inputs.renames, "Give a sensor or actuator another name: OLD=NEW; repeatable")
      ->allow_extra_args(false);
  command.add_flag("--unshifted", inputs.unshifted,
                   "A .demo file holds each action beside its observation, and not one record later");
}

RecordingStream open_inputs(const Inputs& inputs) {
  const std::optional<Schema> schema =
      inputs.schema.empty() ? std::nullopt : std::optional(read_schema(inputs.schema));
  const Sorted files(inputs);
  Gathering gathering(inputs, schema);
  for (const fs::path& file : files.recordings) {
    RecordingStream recording = open_recording(file, inputs.unshifted);
    keep_episodes(recording, inputs.filter().where);
    gathering.add(std::move(recording), file.string());
  }
  for (const fs::path& file : files.matches)
    gathering.add(stream_of(match_samples(file, inputs.pick())), file.string());
  if (files.tracking) {
    gathering.add(stream_of(tracking_samples(inputs, files.recordings)), files.tables.front().string());
  } else if (!files.tables.empty()) {
    add_tables(std::vector<Table>(files.tables.begin(), files.tables.end()), inputs, schema, gathering);
  }
  RecordingStream recording = std::move(gathering).take();
  if (recording.sample_count() == 0) {
    throw Refusal(inputs.files.front().string() +
                  (inputs.where.empty() ? ": it holds no samples" : ": no sample meets --where"));
  }
  return recording;
}

Recording load_inputs(const Inputs& inputs) {
  return collected(open_inputs(inputs));
}

}  // namespace understudy::cli
