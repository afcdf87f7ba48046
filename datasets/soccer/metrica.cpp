// Metrica's CSV: a file for each team, in which a heading covers two columns, from 0 to 1 from the top left.
#include "common/progress.hpp"
#include "common/refusal.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"

namespace understudy::soccer_files {
namespace {

constexpr std::string_view prefix = "player";

/// Returns its count of rows.
std::size_t read_team(const fs::path& file, RawMatch& raw, const Progress& progress) {
  const Table table(file);
  const int team = metrica_team(file);
  std::vector<std::pair<std::size_t, std::size_t>> players;  // Column and player.
  for (std::size_t column = 0; column + 1 < table.columns().size(); ++column) {
    const std::string& name = table.columns()[column];
    if (!lower_case(name).starts_with(prefix)) continue;
    if (!table.columns()[column + 1].empty())
      throw Refusal(file.string() + ": the column after " + in_quotes(name) +
                    " must be his y, with no heading");
    players.emplace_back(column, raw.players.size());
    raw.players.push_back(
        {.id = name, .number = std::string(trimmed(name.substr(prefix.size()))), .team = team});
  }
  if (players.empty())
    throw Refusal(file.string() + ": no pair of columns is headed as a player's, such as Player7");
  const std::size_t period = *table.find("Period");
  const std::size_t frame = *table.find("Frame");
  const std::size_t time = *table.find("Time [s]");
  const std::size_t ball = *table.find("Ball");
  std::optional<std::pair<Moment, double>> first;
  std::size_t rows = 0;
  table.for_each_row(
      [&](const Row& row) {
        const Moment moment{whole_number(row, period), whole_number(row, frame)};
        if (!first) first = {moment, row.number(time).value_or(0)};
        if (const double seconds = row.number(time).value_or(0) - first->second;
            moment.period == first->first.period && seconds > 0)
          raw.frame_rate = std::round((moment.frame - first->first.frame) / seconds);
        ++rows;
        for (const auto& [column, player] : players)
          raw.players[player].trail.add(moment, row.number(column), row.number(column + 1));
        raw.ball.add(moment, row.number(ball), row.number(ball + 1));
      },
      progress);
  return rows;
}

}  // namespace

bool is_metrica(const Table& table) {
  const std::optional<std::size_t> ball = table.find("Ball");
  return table.find("Period") && table.find("Frame") && table.find("Time [s]") && ball &&
         *ball + 1 < table.columns().size();
}

int metrica_team(const fs::path& file) {
  const std::string header = ByteStream(file).read(Table(file).layout().header_bytes);
  for (const std::string& words : {lower_case(header), lower_case(file.filename().string())}) {
    const bool away = words.find("away") != std::string::npos;
    if (away != (words.find("home") != std::string::npos)) return away ? 1 : 0;
  }
  throw Refusal(file.string() + ": nothing says which team this is; put Home or Away in its name");
}

void read_metrica(const MatchFiles& files, RawMatch& raw, const Progress& progress) {
  raw.axes = {Axes::Unit::fraction, Axes::Origin::top_left};
  if (files.metadata) {
    read_json(*files.metadata, [&](const nlohmann::json& metadata) {
      if (metadata.contains("pitch_dimensions")) raw.pitch = pitch_in(metadata);
      raw.teams = teams_in(metadata);
      raw.starts_leftward = starts_leftward(metadata);
    });
  }
  const std::size_t rows = read_team(files.tracking, raw, part_of(progress, 0, 2));
  if (read_team(*files.other_team, raw, part_of(progress, 1, 2)) != rows)
    throw Refusal(files.tracking.string() + ": " + files.other_team->string() +
                  " has another count of frames; it is cut short, or of another match");
}

}  // namespace understudy::soccer_files
