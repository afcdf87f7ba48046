// Gathers a tracking file's rows into plays.
#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "common/refusal.hpp"
#include "datasets/nfl/reading.hpp"

namespace understudy::nfl {
namespace {

constexpr std::int64_t frames_an_hour = 36'000;
constexpr double max_yards = 1000;

std::size_t needed_column(const Table& table, Names names, const std::string& usual_name) {
  if (const auto column = find_column(table, names)) return *column;
  throw Refusal(table.path().string() + ": NFL tracking needs a column '" + usual_name + "', and this has " +
                listed(table.columns()));
}

/// Frames since the hour, from a time that ends in minutes and seconds.
std::optional<std::int64_t> frame_of_time(std::string_view time) {
  const std::size_t hours = time.find(':');
  if (hours == std::string_view::npos || hours == 0) return {};
  time = time.substr(0, time.find_first_not_of("0123456789:.,", hours));
  const std::size_t colon = time.rfind(':');
  if (colon < 2) return {};
  const std::optional<double> minutes = parse_number(time.substr(colon - 2, 2));
  const std::optional<Spelling> seconds = spelled_number(time.substr(colon + 1));
  if (!minutes || !seconds || seconds->value > 61) return {};
  return std::llround((*minutes * 600) + (seconds->value * 10));
}

class Gatherer {
 public:
  explicit Gatherer(const Table& table)
      : table_(table),
        game_(needed_column(table, {"gameid"}, "gameId")),
        play_(needed_column(table, {"playid"}, "playId")),
        player_(needed_column(table, {"nflid"}, "nflId")),
        frame_(needed_column(table, {"frameid", "frame"}, "frameId")),
        x_(needed_column(table, {"x"}, "x")),
        y_(needed_column(table, {"y"}, "y")),
        name_(find_column(table, {"displayname"})),
        facing_(find_column(table, {"o"})),
        // The highlights' `frame` only counts each player's own rows, so it slips when one is missing.
        time_(find_column(table, {"frameid"}) ? std::nullopt : find_column(table, {"time"})) {
    if (is_before_throws(table) || is_after_throws(table)) return;
    club_ = needed_column(table, {"club", "teamabbr", "team"}, "club");
    event_ = needed_column(table, {"event"}, "event");
  }

  void add(const Row& row) {
    RawPlay& play = play_of(row);
    RawTrack& track = track_of(row, play);
    const std::optional<double> x = yards(row, x_);
    const std::optional<double> y = yards(row, y_);
    if (!x || !y) return;
    const std::int64_t frame = frame_of(row);
    // A play that is a little too long is only left out.
    if (track.fixes.size() == 10 * max_frames)
      row.refuse(play_, "is a play far past the limit of " + counted(max_frames, "frame") +
                            "; give each its own id");
    track.fixes.push_back({frame, {*x, *y}});
    // In degrees, clockwise from +y.
    if (const auto turn = facing_ ? parse_number(row[*facing_]) : std::nullopt;
        turn && std::abs(*turn) <= 720)
      track.fixes.back().facing = {std::sin(glm::radians(*turn)), std::cos(glm::radians(*turn))};
    if (event_ && !means_missing(row[*event_])) play.events.emplace(frame, lower_case(row[*event_]));
  }

  std::vector<RawPlay> finish() && {
    for (RawPlay& play : plays_) {
      // What the ball's rows say as well as the players' is about the whole play.
      // With no ball, any player's will do.
      const RawTrack& witness = club_ || play.players.empty() ? play.ball : play.players.begin()->second;
      for (const auto& [column, value] : witness.labels) {
        const auto shares = [&](const auto& player) {
          const auto found = player.second.labels.find(column);
          return found != player.second.labels.end() && found->second == value;
        };
        if (std::ranges::all_of(play.players, shares)) play.labels.emplace(column, value);
      }
    }
    return std::move(plays_);
  }

 private:
  RawPlay& play_of(const Row& row) {
    if (plays_.empty() || row[game_] != last_game_ || row[play_] != last_play_) {
      last_game_ = row[game_];
      last_play_ = row[play_];
      for (const std::size_t column : {game_, play_}) {
        if (!row.number(column)) row.refuse(column, "must be an id; fill it in or remove the row");
      }
      const auto [entry, added] = indices_.try_emplace({row.value(game_), row.value(play_)}, plays_.size());
      if (added) plays_.push_back({entry->first.first, entry->first.second});
      current_ = entry->second;
    }
    return plays_[current_];
  }

  RawTrack& track_of(const Row& row, RawPlay& play) const {
    const auto says_ball = [&](std::size_t column) { return is_one_of(row[column], {"ball", "football"}); };
    const bool ball = (club_ && says_ball(*club_)) || (name_ && says_ball(*name_));
    std::string id = row.value(player_);
    if (id.empty()) id = row.value(name_);
    if (id.empty() && !ball) row.refuse(player_, "must be a player's id, since the row is not the ball's");
    RawTrack& track = ball ? play.ball : play.players[id];
    if (!track.labels.empty()) return track;
    for (std::size_t column = 0; column < table_.columns().size(); ++column) {
      const std::string& name = table_.columns()[column];
      if (name.empty() || changes_by_frame(name) || means_missing(row[column])) continue;
      track.labels.emplace(name, row.value(column));
    }
    return track;
  }

  static std::optional<double> yards(const Row& row, std::size_t column) {
    const std::optional<double> value = row.number(column);
    if (value && std::abs(*value) > max_yards)
      row.refuse(column, "is far off the field; positions are in yards");
    return value;
  }

  std::int64_t frame_of(const Row& row) {
    if (!time_) {
      const std::optional<double> frame = row.number(frame_);
      if (!frame || *frame != std::floor(*frame) || std::abs(*frame) > 1e12) {
        row.refuse(frame_, "must be a whole number");
      }
      return std::llround(*frame);
    }
    const std::optional<std::int64_t> frame = frame_of_time(row[*time_]);
    if (!frame) row.refuse(*time_, "is not a time such as 2018-01-15 01:06:38.800");
    // A play may run across the hour.
    const std::int64_t first = first_frames_.try_emplace(current_, *frame).first->second;
    return std::llround(std::remainder(*frame - first, frames_an_hour));
  }

  const Table& table_;
  std::size_t game_, play_, player_, frame_, x_, y_;
  std::optional<std::size_t> name_, facing_, time_, club_, event_;

  std::vector<RawPlay> plays_;
  std::map<std::pair<std::string, std::string>, std::size_t> indices_;
  std::map<std::size_t, std::int64_t> first_frames_;
  std::size_t current_ = 0;
  std::string last_game_, last_play_;
};

}  // namespace

bool changes_by_frame(std::string_view column) {
  return is_one_of(column,
                   {"frame", "frameid", "frametype", "time", "x", "y", "s", "a", "dis", "o", "dir", "event"});
}

std::vector<RawPlay> read_raw_plays(const Table& table, const Progress& progress) {
  Gatherer gatherer(table);
  table.for_each_row([&](const Row& row) { gatherer.add(row); }, progress);
  return std::move(gatherer).finish();
}

}  // namespace understudy::nfl
