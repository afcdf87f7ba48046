#pragma once

#include <array>

#include "datasets/nfl/raw_play.hpp"
#include "datasets/tracking_filter.hpp"

namespace understudy::nfl {

/// A table about games, plays, players, or each player in each play, which is joined to tracking by its ids.
class SideFile {
 public:
  static bool fits(const Table& table);
  /// Whether it is a table that is named as the league names its side files.
  static bool is_named_as_one(const std::filesystem::path& file);

  /// Of the columns about players, which can be many, it keeps those that we or the filter need.
  SideFile(const Table& table, const TrackingFilter& filter);

  const std::filesystem::path& folder() const { return folder_; }
  /// Adds the labels that the play and its players do not have yet.
  void join(RawPlay& play) const;

 private:
  using Key = std::array<std::string, 3>;  ///< Game, play and player; empty where the table has no such id.

  void label(Labels& labels, Key key) const;

  std::filesystem::path folder_;
  std::array<std::optional<std::size_t>, 3> id_columns_;
  std::vector<std::string> columns_;
  std::map<Key, std::vector<std::string>> rows_;
};

}  // namespace understudy::nfl
