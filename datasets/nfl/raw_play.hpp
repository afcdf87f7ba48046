#pragma once

#include <map>
#include <set>

#include "datasets/table/table.hpp"
#include "datasets/tracking.hpp"

namespace understudy::nfl {

inline constexpr std::int64_t max_frames = 6000;  ///< In a play.

struct Fix {
  std::int64_t frame = 0;
  Vec2 position{};  ///< Yards.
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

/// Whether a tracking file's column changes from frame to frame, and so labels nothing.
bool changes_by_frame(std::string_view column);

/// The file's plays, in the order that they first appear.
std::vector<RawPlay> read_raw_plays(const Table& table, const Progress& progress);

/// Gives every player and the ball a position in every frame, in yards, or says why it cannot.
Result<Tracking> fill_frames(RawPlay& raw);

/// Says who the players are and what kind of play it is, and turns it so that the offence attacks +x, in
/// metres. `play` comes from `fill_frames`.
Status normalise(Tracking& play);

}  // namespace understudy::nfl
