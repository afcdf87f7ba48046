// Tracking as a table: wide, with a row for each frame, or long, with a row for each player in each frame.
#include "common/text.hpp"
#include "datasets/categories.hpp"
#include "datasets/plain/times.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"
#include "datasets/table/headings.hpp"

namespace understudy::soccer_files {
namespace {

using Column = std::optional<std::size_t>;

constexpr int no_team = -1;

Column frame_column(const Table& table) {
  return find_column(table, {"frame", "frameid", "frameidx", "frameindex", "framenum", "framenumber"});
}
Column period_column(const Table& table) {
  return find_column(table, {"period", "periodid", "half"});
}
/// A video tracker's ids are of both teams, and are no shirt numbers.
Column tracker_column(const Table& table) {
  return find_column(table, {"player", "playerid"})
             ? std::nullopt
             : find_column(table, {"trackerid", "trackid", "trackingid", "objectid"});
}
Column player_column(const Table& table) {
  const Column tracker = tracker_column(table);
  return tracker ? tracker : find_column(table, {"player", "playerid"});
}
/// Beside a place on the pitch, a plain x may be in pixels.
std::array<Column, 3> axis_columns(const Table& table) {
  return {find_column(table, {"pitchx", "xpitch", "fieldx", "xfield", "worldx", "xworld", "xm", "x"}),
          find_column(table, {"pitchy", "ypitch", "fieldy", "yfield", "worldy", "yworld", "ym", "y"}),
          find_column(table, {"pitchz", "z"})};
}
Column team_column(const Table& table) {
  return find_column(table, {"team", "teamid"});
}

/// In a list of players.
Column side_column(const Table& table) {
  return find_column(table, {"ground", "team", "side", "teamid"});
}
Column state_column(const Table& table) {
  return find_column(table, {"ballstatus", "ballstate", "ballinplay", "inplay", "live", "alive"});
}

bool has_boxes(const Table& table) {
  return tracker_column(table) && find_column(table, {"x1", "xmin", "bbleft", "bboxx1", "bboxleft"});
}

/// Whether it is from kloppy's `to_df()`, even if a column or two were left out.
bool is_kloppys(const Table& table) {
  const auto has = [&](std::string_view name) { return find_column(table, {name}).has_value(); };
  if (has("ballstate") && has("periodid") && frame_column(table)) return true;
  constexpr std::array usual{"periodid", "timestamp", "frameid", "ballstate", "ballowningteamid"};
  return std::ranges::count_if(usual, has) >= 3 && has("ballx") && !player_column(table) &&
         !names_actions(table);
}

template <class Choice>
Choice choice_of(const nlohmann::json& metadata, const char* key, const std::vector<std::string>& names,
                 Choice usual) {
  if (!metadata.contains(key)) return usual;
  std::string given = lower_case(value_at<std::string>(metadata, key));
  if (given.ends_with("ters") || given == "center")
    std::swap(given[given.rfind('e')], given[given.rfind('e') + 1]);
  const auto chosen = std::ranges::find(names, given);
  if (chosen == names.end()) throw Refusal(formatted("\"{}\" must be one of {}", key, listed(names)));
  return static_cast<Choice>(chosen - names.begin());
}

/// A table's numbers do not say what they measure.
void describe(const Table& table, const std::optional<fs::path>& file, RawMatch& raw) {
  if (!file && table.find("edgecolor") && table.find("bgcolor")) {  // Last Row's, which are all alike.
    raw.frame_rate = 20;
    raw.axes = {Axes::Unit::percent, Axes::Origin::bottom_left};
    return;
  }
  if (!file) {
    throw Refusal(
        table.path().string() +
        R"(: this tracking needs its frame rate and units; put a metadata.json beside it, such as )"
        R"({"frame_rate": 25, "pitch_dimensions": [105, 68], "units": "metres", "origin": "centre"})" +
        (table.find("ball_owning_team_id")
             ? R"(. By default kloppy has "units": "fraction" and "origin": "top left")"
             : ""));
  }
  read_json(*file, [&](const nlohmann::json& metadata) {
    raw.frame_rate = value_at<double>(
        metadata, metadata.contains("tracking_data_frame_rate") ? "tracking_data_frame_rate" : "frame_rate");
    raw.pitch = pitch_in(metadata);
    raw.teams = teams_in(metadata);
    raw.axes.unit = choice_of(metadata, "units", {"metres", "centimetres", "yards", "fraction", "percent"},
                              Axes::Unit::metres);
    if (raw.axes.unit >= Axes::Unit::fraction && !metadata.contains("origin"))
      throw Refusal(R"(these units need an "origin": "bottom left" or "top left")");
    raw.axes.origin =
        choice_of(metadata, "origin", {"centre", "bottom left", "top left"}, Axes::Origin::centre);
    raw.starts_leftward = starts_leftward(metadata);
  });
}

int team_named(const std::string& side, const RawMatch& raw) {
  if (same_ignoring_case(side, "home") || same_ignoring_case(side, raw.teams[0])) return 0;
  return same_ignoring_case(side, "away") || same_ignoring_case(side, raw.teams[1]) ? 1 : no_team;
}

/// A table with a row for each player, who is found by his id or else by his shirt. With no `team`, it has a
/// column for that.
void name_players(const std::optional<fs::path>& file, std::optional<int> team, RawMatch& raw) {
  if (!file) return;
  const Table table(*file);
  const Column id = find_column(table, {"playerid", "id"});
  const Column shirt = find_column(table, {"shirtnum", "number", "jerseyno", "jerseynumber"});
  const Column side = side_column(table);
  if (!team && !side) return;
  if (!shirt && !id)
    throw Refusal(file->string() + ": it needs a column 'number', with each player's shirt number, or 'id'");
  table.for_each_row([&](const Row& row) {
    const int own = team ? *team : team_named(row.value(side), raw);
    for (RawPlayer& player : raw.players) {
      if (!same_ignoring_case(player.id, row.value(id)) &&
          (player.team != own || own == no_team || player.number != row.value(shirt)))
        continue;
      if (own == no_team && player.team == no_team) row.refuse(*side, "must be home or away");
      if (own != no_team) player.team = own;
      if (!row.value(id).empty()) player.id = row.value(id);
      if (!row.value(shirt).empty()) player.number = row.value(shirt);
      player.name = row.value(find_column(table, {"fullname", "name"}));
      player.position = row.value(find_column(table, {"position"}));
    }
  });
}

struct WidePlayer {
  RawPlayer player;
  std::size_t x = 0;
  std::size_t y = 0;
};

/// kloppy heads them with the vendor's ids, which seldom tell the team.
std::vector<WidePlayer> wide_players(const Table& table) {
  const bool any_id = is_kloppys(table);
  std::vector<WidePlayer> players;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const std::string name = lower_case(table.columns()[column]);
    const int team = name.starts_with("home_") ? 0 : name.starts_with("away_") ? 1 : no_team;
    if (!name.ends_with("_x") || name == "ball_x" || (team == no_team && !any_id)) continue;
    const std::string id = table.columns()[column].substr(0, name.size() - 2);
    if (const Column y = table.find(id + "_y"))
      players.push_back(
          {{.id = id, .number = team == no_team ? "" : id.substr(id.rfind('_') + 1), .team = team},
           column,
           *y});
  }
  return players;
}

/// An empty cell is no sign of a stoppage.
bool says_dead(const Row& row, std::size_t column) {
  const std::string state = row.value(column);
  if (is_one_of(state, {"dead", "ballstatedead", "out", "outofplay", "false", "0", "no"})) return true;
  if (!is_one_of(state, {"", "alive", "ballstatealive", "live", "in", "inplay", "true", "1", "yes"}))
    row.refuse(column, "must be alive or dead");
  return false;
}

/// When each row is, and whether the ball is in play then.
class Timekeeper {
 public:
  explicit Timekeeper(const Table& table)
      : frame_(*frame_column(table)),
        period_(period_column(table)),
        play_(table.find("play")),
        live_(state_column(table)),
        timestamp_(is_kloppys(table) ? table.find("timestamp") : std::nullopt) {}

  /// Nothing in a break.
  std::optional<Moment> moment_of(const Row& row, RawMatch& raw) {
    if (period_ && !(row.number(*period_) > 0)) return {};
    Moment moment{period_ ? whole_number(row, *period_) : 1, frame_of(row, raw.frame_rate)};
    if (play_)
      moment.period = plays_.try_emplace({play_of(row), moment.period}, plays_.size() + 1).first->second;
    if (live_ && says_dead(row, *live_)) raw.dead.insert(moment);
    if (timestamp_) check_time(row, moment, raw.frame_rate);
    return moment;
  }

  std::string play_of(const Row& row) const { return row.value(play_); }

 private:
  /// Stats Perform numbers a frame by its milliseconds since 1970.
  int frame_of(const Row& row, double frame_rate) {
    const double given = row.number(frame_).value_or(0);
    if (given < 1e11) return whole_number(row, frame_);
    // Six digits, as in 1.59818E+12, are the same for hours on end.
    if (row[frame_].size() < 16 && row[frame_].find_first_of("eE") != std::string_view::npos)
      row.refuse(frame_, "has lost its last digits, as when a spreadsheet saves it; export the table again");
    if (!start_) start_ = given;
    return whole_number(std::round((given - *start_) * frame_rate / 1000), "each frame's time in frames");
  }

  /// kloppy's frame_id is the vendor's own, and does not always count frames.
  void check_time(const Row& row, Moment moment, double frame_rate) {
    const std::optional<plain::Instant> instant = plain::instant_in(row[*timestamp_], false);
    const std::optional<double> seconds = instant ? instant->seconds : parse_number(row.value(*timestamp_));
    if (!seconds) return;
    const auto [first_frame, first_seconds] =
        firsts_.try_emplace(moment.period, moment.frame, *seconds).first->second;
    const double by_frames = (1.0 * moment.frame - first_frame) / frame_rate;
    const double by_clock = *seconds - first_seconds;
    // A timestamp may be rounded to the second, and 29.97 frames a second may be called 30.
    if (std::abs(by_frames - by_clock) <= 1 + 0.02 * std::abs(by_clock)) return;
    row.refuse(
        frame_,
        formatted(
            "is {:.2f} s after the period's first row at {} frames a second, but 'timestamp' says {:.2f} s; "
            "number the frames one by one, not in milliseconds, and check \"frame_rate\" in the metadata",
            by_frames, frame_rate, by_clock));
  }

  std::size_t frame_;
  Column period_, play_, live_, timestamp_;
  std::map<int, std::pair<int, double>> firsts_;  ///< Each period's first frame and timestamp.
  std::map<std::pair<std::string, int>, int> plays_;
  std::optional<double> start_;
};

/// Gathers a long table's rows into players, and players into teams.
class Squads {
 public:
  explicit Squads(const Table& table)
      : player_(*player_column(table)),
        tracker_(tracker_column(table)),
        team_(team_column(table)),
        kind_(find_column(table, {"classname", "class", "objecttype", "label", "role", "type"})),
        shirt_(find_column(table, {"playernum", "number", "shirtnum", "jerseynumber"})),
        name_(find_column(table, {"name", "playername"})),
        position_(table.find("position")) {}

  /// Null for someone who is in neither team.
  RawTrail* trail_of(const Row& row, const std::string& play, RawMatch& raw) {
    const std::string id = row.value(player_);
    const std::string side = team_ ? row.value(team_) : "home";
    const std::string kind = row.value(kind_);
    const auto is = [&](Names words) {
      return is_one_of(id, words) || is_one_of(side, words) || is_one_of(kind, words);
    };
    if (is({"ball", "sportsball"}) || (!tracker_ && side.empty() && (id.empty() || id == "0")))
      return &raw.ball;
    if (is({"referee", "referees", "ref", "mainreferee", "assistantreferee", "sidereferee", "linesman",
            "official", "officials"}) ||
        side == "-1" || is_one_of(side, {"other", "unknown"}) ||
        (tracker_ && (side.empty() || id.empty() || id == "-1"))) {
      ++outsiders_;
      return nullptr;
    }
    const std::size_t team = team_of(row, side);
    const auto [entry, added] = players_.try_emplace(
        play + "/" + (tracker_ ? "" : std::to_string(team)) + "/" + id, raw.players.size());
    if (added) {
      raw.players.push_back({id, row.value(name_),
                             shirt_ || tracker_ || id.size() > 2 ? row.value(shirt_) : id,
                             row.value(position_ ? position_ : kind_)});
      votes_.emplace_back();
    }
    ++votes_[entry->second].at(team);
    return &raw.players[entry->second].trail;
  }

  /// A tracker judges the team from a shirt's colour in each frame, and is sometimes wrong.
  void give_teams(RawMatch& raw) const {
    // The order of the rows must not decide who is at home.
    const auto rank = [&](const std::string& side) {
      const int team = team_named(side, raw);
      return std::pair(team == no_team ? 1 : 2 * team, lower_case(side));
    };
    const int swapped = teams_.size() == 2 && rank(teams_[1]) < rank(teams_[0]) ? 1 : 0;
    for (std::size_t at = 0; at < votes_.size(); ++at)
      raw.players[at].team = (votes_[at][1] > votes_[at][0] ? 1 : 0) ^ swapped;
    for (int order = 0; const std::string& side : teams_) {
      if (!is_one_of(side, {"home", "away"})) raw.teams[order ^ swapped] = side;
      ++order;
    }
    if (outsiders_ > 0)
      raw.notes.push_back("left out " + counted(outsiders_, "row") +
                          " of officials and others in neither team");
  }

 private:
  std::size_t team_of(const Row& row, const std::string& side) {
    const std::size_t order = std::ranges::find_if(teams_,
                                                   [&](const std::string& known) {
                                                     return known == side || folded(known) == folded(side);
                                                   }) -
                              teams_.begin();
    if (order == teams_.size()) teams_.push_back(side);
    if (side.empty() || order > 1)
      row.refuse(*team_, "is not one of two teams, among " + listed(teams_) +
                             "; call the ball's team 'ball', and an official's 'referee'");
    return order;
  }

  std::size_t player_;
  Column tracker_, team_, kind_, shirt_, name_, position_;
  std::vector<std::string> teams_;
  std::map<std::string, std::size_t> players_;
  std::vector<std::array<std::size_t, 2>> votes_;
  std::size_t outsiders_ = 0;
};

/// A table that names its players as home_7 need not be kloppy's, and may do without the last two.
void check_kloppys_columns(const Table& table, const std::vector<WidePlayer>& players) {
  const auto need = [&](Column column, std::string_view name, std::string_view purpose) {
    if (!column)
      throw Refusal(formatted("{}: kloppy's table needs the column '{}', {}; save every column of to_df()",
                              table.path().string(), name, purpose));
  };
  need(frame_column(table), "frame_id", "which numbers the frames");
  if (std::ranges::any_of(players, [](const WidePlayer& each) { return each.player.team != no_team; }))
    return;
  need(period_column(table), "period_id", "which tells the halves apart");
  need(state_column(table), "ball_state", "which tells play from stoppages");
}

[[noreturn]] void refuse_teamless(const MatchFiles& files, const std::string& id) {
  if (!files.roster) {
    throw Refusal(
        formatted("{}: nothing says which team a player such as {} is in; put a players.csv beside it, with "
                  "the columns 'id' and 'team', which is home or away",
                  files.tracking.string(), in_quotes(id)));
  }
  throw Refusal(
      files.roster->string() +
      (side_column(Table(*files.roster))
           ? formatted(": its column 'id' has none of the tracking's players, such as {}", in_quotes(id))
           : ": it needs a column 'team', which is home or away"));
}

}  // namespace

bool is_wide_table(const Table& table) {
  return (frame_column(table) || is_kloppys(table)) && !wide_players(table).empty();
}

bool is_long_table(const Table& table) {
  const std::array axes = axis_columns(table);
  return frame_column(table) && player_column(table) && ((axes[0] && axes[1]) || has_boxes(table)) &&
         (team_column(table) || !names_actions(table)) && !find_column(table, {"nflid", "playid"}) &&
         !named_for_events(table.path());
}

void read_wide_table(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  const Table table(files.tracking);
  const std::vector<WidePlayer> players = wide_players(table);
  check_kloppys_columns(table, players);
  describe(table, files.metadata, raw);
  for (const WidePlayer& each : players) raw.players.push_back(each.player);
  for (const int team : {0, 1}) name_players(files.players.at(team), team, raw);
  name_players(files.roster, {}, raw);
  if (std::ranges::count(raw.players, no_team, &RawPlayer::team) == std::ssize(raw.players))
    refuse_teamless(files, raw.players[0].id);
  Timekeeper timekeeper(table);
  const std::array ball{find_column(table, {"ballx"}), find_column(table, {"bally"}),
                        find_column(table, {"ballz"})};
  table.for_each_row(
      [&](const Row& row) {
        const std::optional<Moment> moment = timekeeper.moment_of(row, raw);
        if (!moment) return;
        for (std::size_t at = 0; at < players.size(); ++at)
          raw.players[at].trail.add(*moment, row.number(players[at].x), row.number(players[at].y));
        raw.ball.add(*moment, row.number(ball[0]), row.number(ball[1]), row.number(ball[2]));
      },
      progress);
  std::vector<std::string> outsiders;
  for (const RawPlayer& player : raw.players) {
    if (player.team == no_team) outsiders.push_back(player.id);
  }
  std::erase_if(raw.players, [](const RawPlayer& player) { return player.team == no_team; });
  if (!outsiders.empty())
    raw.notes.push_back("left out those whom no list of players has: " + listed(outsiders, 6));
}

void read_long_table(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  const Table table(files.tracking);
  const std::array axes = axis_columns(table);
  if (!axes[0] || !axes[1]) {
    throw Refusal(table.path().string() +
                  ": a tracker's boxes are in pixels; map them to the pitch, and add the columns 'pitch_x' "
                  "and 'pitch_y'");
  }
  describe(table, files.metadata, raw);
  const Column seen = find_column(table, {"isdetected", "detected", "visibility"});
  Timekeeper timekeeper(table);
  Squads squads(table);
  table.for_each_row(
      [&](const Row& row) {
        const std::optional<Moment> moment = timekeeper.moment_of(row, raw);
        if (RawTrail* trail = moment ? squads.trail_of(row, timekeeper.play_of(row), raw) : nullptr)
          trail->add(*moment, row.number(*axes[0]), row.number(*axes[1]), row.number(axes[2]),
                     is_one_of(row.value(seen), {"dead", "false", "0", "no", "estimated"}));
      },
      progress);
  squads.give_teams(raw);
}

}  // namespace understudy::soccer_files
