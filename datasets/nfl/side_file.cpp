#include <algorithm>

#include "common/text.hpp"
#include "datasets/files.hpp"
#include "datasets/nfl/reading.hpp"

namespace understudy::nfl {
namespace {

namespace fs = std::filesystem;

bool identifies_player(std::string_view column) {
  return is_one_of(column, {"displayname", "firstname", "lastname", "position", "officialposition",
                            "positionabbr", "weight"});
}

}  // namespace

bool SideFile::fits(const Table& table) {
  return !is_tracking(table) && find_column(table, {"gameid", "nflid"});
}

bool SideFile::is_named_as_one(const fs::path& file) {
  const std::string name = lower_case(file.filename().string());
  const auto in_name = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  return has_table_name(name) && std::ranges::any_of(Names{"games", "plays", "players", "player_play",
                                                           "scouting", "tackles", "supplementary"},
                                                     in_name);
}

SideFile::SideFile(const Table& table, const TrackingFilter& filter)
    : folder_(fs::canonical(table.path()).parent_path()),
      id_columns_{find_column(table, {"gameid"}), find_column(table, {"playid"}),
                  find_column(table, {"nflid"})} {
  std::vector<std::size_t> kept;
  for (std::size_t column = 0; column < table.columns().size(); ++column) {
    const std::string& name = table.columns()[column];
    const bool asked =
        std::ranges::any_of(filter.where, [&](const auto& where) { return where.is_about(name); });
    if (name.empty() || (id_columns_.back() && !asked && !identifies_player(name))) continue;
    kept.push_back(column);
    columns_.push_back(name);
  }
  if (kept.empty()) return;
  table.for_each_row([&](const Row& row) {
    Key key{row.value(id_columns_[0]), row.value(id_columns_[1]), row.value(id_columns_[2])};
    std::vector<std::string> values(kept.size());
    std::ranges::transform(kept, values.begin(), [&](std::size_t column) { return row.value(column); });
    rows_.try_emplace(std::move(key), std::move(values));
  });
}

void SideFile::join(RawPlay& play) const {
  if (!id_columns_.back()) return label(play.labels, {play.game, play.id, ""});
  for (auto& [id, player] : play.players) label(player.labels, {play.game, play.id, id});
}

void SideFile::label(Labels& labels, Key key) const {
  for (std::size_t part = 0; part < key.size(); ++part) {
    if (!id_columns_[part]) key[part].clear();
  }
  const auto row = rows_.find(key);
  if (row == rows_.end()) return;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (!row->second[column].empty()) labels.emplace(columns_[column], row->second[column]);
  }
}

}  // namespace understudy::nfl
