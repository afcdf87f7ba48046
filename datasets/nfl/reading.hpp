#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "datasets/table/headings.hpp"
#include "datasets/tracking.hpp"
#include "datasets/tracking_filter.hpp"

// The stages that take the league's tables to Tracking, in order.
namespace understudy::nfl {

inline constexpr std::int64_t max_frames = 6000;  ///< In a play.

struct Fix {
  std::int64_t frame = 0;
  Vec2 position{};  ///< Yards.
  Vec2 facing{};    ///< 0 if it is not known.
};

struct RawTrack {
  Labels labels;
  std::vector<Fix> fixes;
  std::optional<std::int64_t> last_seen;  ///< If the fixes after this frame are made up.
};

/// A play as the file gives it: in any order, with repeats and gaps.
struct RawPlay {
  std::string game;
  std::string id;
  Labels labels;
  std::map<std::string, RawTrack, std::less<>> players;  ///< By id.
  RawTrack ball;
  std::set<std::pair<std::int64_t, std::string>> events;  ///< Frame and name in lower case.
};

inline bool is_tracking(const Table& table) {
  return find_column(table, {"playid"}) && find_column(table, {"frameid", "frame", "x"});
}

/// The 2026 Big Data Bowl's input files, which have no ball and no events, and stop at the throw.
inline bool is_before_throws(const Table& table) {
  return find_column(table, {"playerside"}) && !find_column(table, {"event"});
}

/// Its output files, which follow a few of the players while the ball is in the air.
inline bool is_after_throws(const Table& table) {
  return is_tracking(table) && find_column(table, {"nflid"}) &&
         !find_column(table, {"playerside", "club", "teamabbr", "team", "event", "s"});
}

/// Whether a tracking file's column changes from frame to frame, and so labels nothing.
bool changes_by_frame(std::string_view column);

/// The file's plays, in the order that they first appear.
std::vector<RawPlay> read_raw_plays(const Table& table, const Progress& progress);

// The 2026 Big Data Bowl cuts each pass in two. An input file runs from the snap to the throw, with no ball.
// Its output file follows the target and the defenders near him until the ball lands, and counts its frames
// anew.

/// The output file that is named like an input file.
std::optional<std::filesystem::path> flights_beside(const std::filesystem::path& input);

class Flights {
 public:
  explicit Flights(const std::vector<Table>& outputs);

  /// Gives a play from an input file its events, a ball, and its flight if there is one.
  void complete(RawPlay& play) const;

 private:
  std::map<std::pair<std::string, std::string>, RawPlay> plays_;
};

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

/// Gives every player and the ball a position in every frame, in yards, or says why it cannot.
Result<Tracking> fill_frames(RawPlay& raw);

/// Says who the players are and what kind of play it is, and turns it so that the offence attacks +x, in
/// metres. `play` comes from `fill_frames`.
Status normalise(Tracking& play);

/// The role of a position or role in any case: DB for "cb". Empty if it is unknown.
std::string_view role_of(std::string_view position);
/// Every role with its positions, for a message.
std::string known_roles();

}  // namespace understudy::nfl
