#pragma once

#include <filesystem>
#include <functional>

#include "core/episode.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/tracking_files.hpp"

namespace understudy {

/// Files and folders of any kind that holds play, with what the user says about reading them.
struct Inputs {
  std::vector<std::filesystem::path> files;
  std::vector<std::string>
      roles;  ///< Of tracked players. Empty means DB and LB, or in soccer all but the keepers.
  std::vector<std::string> where;
  plain::Choices columns;
  std::filesystem::path schema;
  std::vector<std::string> renames;  ///< OLD=NEW.
  bool unshifted = false;
  /// Tracking has no sensors or actions until a game gives it some.
  Recording (*samples_of)(TrackingSet&, const TrackingFilter&, const Progress&) = nullptr;
  /// Asked as each stage of the work begins.
  std::function<Progress(const std::string& stage)> progress = [](const std::string&) { return Progress(); };

  std::vector<Condition> conditions() const { return {where.begin(), where.end()}; }
  TrackingFilter filter(Sport sport) const;
  /// With the schema file.
  std::vector<std::filesystem::path> all_files() const;
};

/// Either sport's. The caller prints `left_out.report()`, after adding his own reasons.
TrackingSet load_tracking(const Inputs& inputs);

/// Everything in the files as one recording. What was left out is reported on standard error.
RecordingStream open_inputs(const Inputs& inputs);
/// The same, read whole.
Recording load_inputs(const Inputs& inputs);
/// Their situations, in a policy's schema. Their actions, which the policy may not know, are put at rest.
Recording load_situations(const Inputs& inputs, const Schema& policy);

/// The samples in a file that a policy of this schema may have been learned from, for `Policy::save`.
Result<Recording> reread(const std::filesystem::path& path, const Schema& schema);

}  // namespace understudy
