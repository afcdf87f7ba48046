#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/episode.hpp"
#include "datasets/condition.hpp"

namespace understudy {

/// Merges recordings by name, in the first one's schema or in one that is given.
class Collection {
 public:
  explicit Collection(std::optional<Schema> schema = {}) : given_(std::move(schema)) {}

  /// An episode that is already here is left out. One that only shares another's recording and id is renamed.
  /// Returns a line for the user about each such change, and about anything that the schema has no place for.
  std::string add(Recording recording, const std::string& source);
  Recording take() && { return std::move(merged_).value_or(Recording{}); }

 private:
  std::optional<Schema> given_;
  std::optional<Recording> merged_;
  std::string first_source_;
  std::map<std::pair<std::string, std::string>, std::size_t> indices_;  ///< By recording and id.
};

/// Keeps the episodes that meet every condition on `episode`, `recording`, a label, their total `reward` or
/// their count of `samples`.
void keep_episodes(Recording& recording, const std::vector<Condition>& where);

}  // namespace understudy
