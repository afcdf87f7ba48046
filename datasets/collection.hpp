#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "datasets/condition.hpp"
#include "datasets/recording_stream.hpp"

namespace understudy {

/// Merges recordings by name, in the first one's schema or in one that is given.
class Collection {
 public:
  explicit Collection(std::optional<Schema> schema = {}) : given_(std::move(schema)) {}

  /// An episode that is already here is left out. Returns a line for the user about that, and about anything
  /// that the schema has no place for.
  std::string add(RecordingStream recording, const std::string& source);
  /// Different recordings of one name are told apart by their files, as "monday/log" and "tuesday/log".
  RecordingStream take() &&;

 private:
  struct Part {
    RecordingStream recording;
    std::filesystem::path source;
    std::vector<bool> kept;
    std::vector<std::uint64_t> digests;  ///< Of each episode, once one has been asked for.
  };
  struct Place {
    std::size_t part = 0;
    std::size_t episode = 0;
  };

  std::uint64_t digest_at(Place place);
  void name_apart(const std::string& name, const std::set<std::size_t>& holders);

  std::optional<Schema> given_;
  Recording heading_;  ///< The schema and labels.
  std::string first_source_;
  std::vector<Part> parts_;
  std::multimap<std::pair<std::string, std::string>, Place> places_;  ///< By recording and id.
  std::set<std::string> clashing_;  ///< Recordings in which one id stands for different episodes.
};

/// Keeps the episodes that meet every condition on `episode`, `recording`, a label, their total `reward` or
/// their count of `samples`.
void keep_episodes(RecordingStream& recording, const std::vector<Condition>& where);

}  // namespace understudy
