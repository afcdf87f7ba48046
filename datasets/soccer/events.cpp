#include "common/text.hpp"
#include "datasets/files.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"
#include "datasets/table/headings.hpp"

namespace understudy::soccer_files {
namespace {

std::vector<RawEvent> table_events(const Table& table) {
  const auto name = find_column(table, {"originalevent", "event", "eventtype", "type", "name"});
  const auto player = find_column(table, {"playerid", "from", "player"});
  const auto period = find_column(table, {"period", "periodid", "half"});
  const auto team = find_column(table, {"team", "teamid"});
  const auto frame = find_column(table, {"startframe", "frame", "frameid"});
  const auto minutes = find_column(table, {"minutes", "minute"});
  const auto seconds = find_column(table, {"seconds", "second", "time"});
  if (!name || !(frame || seconds)) {
    throw Refusal(table.path().string() +
                  ": events need a column 'event', and either 'frame' or 'seconds'. Its "
                  "columns are " +
                  listed(table.columns(), 20));
  }
  std::vector<RawEvent> events;
  table.for_each_row([&](const Row& row) {
    RawEvent& event = events.emplace_back(RawEvent{row.value(name), row.value(player), row.value(team)});
    if (period) event.period = row.value(period).empty() ? 0 : whole_number(row, *period);
    if (!seconds || !row.value(frame).empty()) {
      event.frame = whole_number(row, *frame);
      return;
    }
    if (!row.number(*seconds)) row.refuse(*seconds, "must give the event's time");
    event.seconds = *row.number(*seconds) + (minutes ? 60.0 * whole_number(row, *minutes) : 0);
  });
  return events;
}

std::vector<RawEvent> json_events(const fs::path& file) {
  std::vector<RawEvent> events;
  read_json(file, [&](const nlohmann::json& document) {
    for (const nlohmann::json& event : value_at<nlohmann::json::array_t>(document, "data")) {
      events.push_back({.name = value_at<std::string>(event, "type/name"),
                        .player = id_text(member(member(event, "from"), "id")),
                        .frame = whole_number(value_at<double>(event, "start/frame"), "an event's frame")});
    }
  });
  return events;
}

}  // namespace

std::vector<RawEvent> read_events(const fs::path& file) {
  return has_table_name(file) ? table_events(Table(file)) : json_events(file);
}

}  // namespace understudy::soccer_files
