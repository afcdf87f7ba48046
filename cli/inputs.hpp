#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "datasets/plain/tables.hpp"
#include "datasets/recording_stream.hpp"
#include "datasets/tracking_files.hpp"
#include "sim/eleven/samples.hpp"

// The files and options of the commands that read other people's data.
namespace understudy::cli {

struct TrackingInputs {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> roles;  ///< Empty means DB and LB, or in soccer all but the keepers.
  std::vector<std::string> where;

  TrackingFilter filter() const;
  eleven::Pick pick() const;
};

struct Inputs : TrackingInputs {
  plain::Choices columns;
  std::filesystem::path schema;
  std::vector<std::string> renames;  ///< OLD=NEW.
  bool unshifted = false;

  /// With the schema file, for Output::check.
  std::vector<std::filesystem::path> all_files() const;
};

/// Adds --role and --where.
void add_filter_options(CLI::App& command, TrackingInputs& inputs);
/// Adds the positional TRACKING..., --role and --where.
void add_tracking_options(CLI::App& command, TrackingInputs& inputs);
/// Reads them with a progress bar. The caller prints `left_out.report()`, after adding his own reasons.
TrackingSet load_tracking(const TrackingInputs& inputs);

/// Adds --role, --where and the options of each format.
void add_reading_options(CLI::App& command, Inputs& inputs);
/// Adds the positional FILE... too.
void add_input_options(CLI::App& command, Inputs& inputs);
/// Everything in the files as one recording. What was left out is reported on standard error.
RecordingStream open_inputs(const Inputs& inputs);
/// The same, read whole.
Recording load_inputs(const Inputs& inputs);
/// Their situations, in a policy's schema. Their actions, which the policy may not know, are put at rest.
Recording load_situations(const Inputs& inputs, const Schema& policy);

}  // namespace understudy::cli
