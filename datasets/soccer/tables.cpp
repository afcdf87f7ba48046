// Tracking as a table: wide, with a row for each frame, or long, with a row for each player in each frame.
#include "datasets/format.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"
#include "datasets/table/headings.hpp"
#include "datasets/text.hpp"

namespace understudy::soccer_files {
namespace {

using Column = std::optional<std::size_t>;

Column frame_column(const Table& table) {
  return find_column(table, {"frame", "frameid"});
}
Column period_column(const Table& table) {
  return find_column(table, {"period", "periodid", "half"});
}
Column player_column(const Table& table) {
  return find_column(table, {"player", "playerid"});
}
Column team_column(const Table& table) {
  return find_column(table, {"team", "teamid"});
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
        R"({"frame_rate": 25, "pitch_dimensions": [105, 68], "units": "metres", "origin": "centre"})");
  }
  read_json(*file, [&](const nlohmann::json& metadata) {
    raw.frame_rate = value_at<double>(
        metadata, metadata.contains("tracking_data_frame_rate") ? "tracking_data_frame_rate" : "frame_rate");
    raw.pitch = {value_at<double>(metadata, "pitch_dimensions/0"),
                 value_at<double>(metadata, "pitch_dimensions/1")};
    raw.teams = {value_at<std::string>(metadata, "home_team_name", "home"),
                 value_at<std::string>(metadata, "away_team_name", "away")};
    raw.axes.unit = choice_of(metadata, "units", {"metres", "centimetres", "yards", "fraction", "percent"},
                              Axes::Unit::metres);
    if (raw.axes.unit >= Axes::Unit::fraction && !metadata.contains("origin"))
      throw Refusal(R"(these units need an "origin": "bottom left" or "top left")");
    raw.axes.origin =
        choice_of(metadata, "origin", {"centre", "bottom left", "top left"}, Axes::Origin::centre);
  });
}

void name_players(const std::optional<fs::path>& file, int team, RawMatch& raw) {
  if (!file) return;
  const Table table(*file);
  const Column shirt = find_column(table, {"shirtnum", "number"});
  if (!shirt) throw Refusal(file->string() + ": it needs a column 'number', with each player's shirt number");
  table.for_each_row([&](const Row& row) {
    const auto cell = [&](Names names) {
      const Column column = find_column(table, names);
      return column ? row.value(*column) : "";
    };
    for (RawPlayer& player : raw.players) {
      if (player.team != team || player.number != row.value(*shirt)) continue;
      if (!cell({"id"}).empty()) player.id = cell({"id"});
      player.name = cell({"fullname", "name"});
      player.position = cell({"position"});
    }
  });
}

struct WidePlayer {
  RawPlayer player;
  std::size_t x = 0;
  std::size_t y = 0;
};

std::vector<WidePlayer> wide_players(const Table& table) {
  std::vector<WidePlayer> players;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const std::string name = lower_case(table.columns()[column]);
    const bool home = name.starts_with("home_");
    if (!(home || name.starts_with("away_")) || !name.ends_with("_x")) continue;
    const std::string id = name.substr(0, name.size() - 2);
    if (const Column y = table.find(id + "_y"))
      players.push_back(
          {{.id = id, .number = id.substr(id.rfind('_') + 1), .team = home ? 0 : 1}, column, *y});
  }
  return players;
}

std::optional<double> number_at(const Row& row, Column column) {
  return column ? row.number(*column) : std::nullopt;
}

/// Gives each distinct text a number, in the order that they come.
std::size_t index_in(std::map<std::string, std::size_t>& known, const std::string& text) {
  return known.try_emplace(text, known.size()).first->second;
}

}  // namespace

bool is_wide_table(const Table& table) {
  return frame_column(table) && !wide_players(table).empty();
}

bool is_long_table(const Table& table) {
  return frame_column(table) && player_column(table) && team_column(table) && table.find("x") &&
         table.find("y") && !find_column(table, {"nflid", "playid"}) && !named_for_events(table.path());
}

void read_wide_table(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  const Table table(files.tracking);
  describe(table, files.metadata, raw);
  const std::vector<WidePlayer> players = wide_players(table);
  for (const WidePlayer& each : players) raw.players.push_back(each.player);
  const Column frame = frame_column(table);
  const Column period = period_column(table);
  const std::array ball{find_column(table, {"ballx"}), find_column(table, {"bally"}),
                        find_column(table, {"ballz"})};
  table.for_each_row(
      [&](const Row& row) {
        if (period && !(row.number(*period) > 0)) return;  // A break.
        const Moment moment{period ? whole_number(row, *period) : 1, whole_number(row, *frame)};
        for (std::size_t at = 0; at < players.size(); ++at)
          raw.players[at].trail.add(moment, row.number(players[at].x), row.number(players[at].y));
        raw.ball.add(moment, number_at(row, ball[0]), number_at(row, ball[1]), number_at(row, ball[2]));
      },
      progress);
  for (const int team : {0, 1}) name_players(files.players.at(team), team, raw);
}

void read_long_table(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  const Table table(files.tracking);
  describe(table, files.metadata, raw);
  const Column frame = frame_column(table);
  const Column player = player_column(table);
  const Column team = team_column(table);
  const Column period = period_column(table);
  const Column play = table.find("play");
  const Column shirt = find_column(table, {"playernum", "number", "shirtnum", "jerseynumber"});
  const Column name = find_column(table, {"name", "playername"});
  const Column position = table.find("position");
  const std::array axes{table.find("x"), table.find("y"), table.find("z")};
  std::map<std::string, std::size_t> plays;
  std::map<std::string, std::size_t> teams;
  std::vector<std::string> spellings;  // Of the teams.
  std::map<std::string, std::size_t> players;
  table.for_each_row(
      [&](const Row& row) {
        const auto cell = [&](Column column) { return column ? row.value(*column) : ""; };
        if (period && !(row.number(*period) > 0)) return;  // A break.
        Moment moment{period ? whole_number(row, *period) : 1, whole_number(row, *frame)};
        if (play) moment.period = static_cast<int>(index_in(plays, cell(play) + "/" + cell(period))) + 1;
        const std::string id = cell(player);
        const std::string side = lower_case(cell(team));
        RawTrail* trail = &raw.ball;
        if (!same_ignoring_case(id, "ball") && side != "ball" &&
            !(side.empty() && (id.empty() || id == "0"))) {
          const std::size_t order = index_in(teams, side);
          if (order == spellings.size()) spellings.push_back(cell(team));
          if (side.empty() || order > 1)
            row.refuse(*team, "is not one of two teams, among " + listed(spellings) +
                                  "; leave out officials, and call the ball's team 'ball'");
          const std::size_t index = index_in(players, cell(play) + "/" + side + "/" + id);
          if (index == raw.players.size())
            raw.players.push_back({id, cell(name), shirt || id.size() > 2 ? cell(shirt) : id, cell(position),
                                   static_cast<int>(order)});
          trail = &raw.players[index].trail;
        }
        trail->add(moment, row.number(*axes[0]), row.number(*axes[1]), number_at(row, axes[2]));
      },
      progress);

  // The order of the rows must not decide who is at home.
  const auto rank = [&](const std::string& side) {
    const auto is = [&](int which, const char* word) {
      return same_ignoring_case(side, word) || same_ignoring_case(side, raw.teams[which]);
    };
    return std::pair(is(0, "home") ? 0 : is(1, "away") ? 2 : 1, lower_case(side));
  };
  const int swapped = spellings.size() == 2 && rank(spellings[1]) < rank(spellings[0]) ? 1 : 0;
  for (RawPlayer& each : raw.players) each.team ^= swapped;
  for (int order = 0; const std::string& side : spellings) {
    if (!is_one_of(side, {"home", "away"})) raw.teams[order ^ swapped] = side;
    ++order;
  }
}

}  // namespace understudy::soccer_files
