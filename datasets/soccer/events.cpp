#include "datasets/files.hpp"
#include "datasets/soccer/documents.hpp"
#include "datasets/soccer/formats.hpp"
#include "datasets/table/headings.hpp"
#include "datasets/text.hpp"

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
    const auto cell = [&](std::optional<std::size_t> column) { return column ? row.value(*column) : ""; };
    RawEvent& event = events.emplace_back(RawEvent{cell(name), cell(player), cell(team)});
    if (period) event.period = cell(period).empty() ? 0 : whole_number(row, *period);
    if (!seconds || !cell(frame).empty()) {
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
    for (const nlohmann::json& event : document.at("data")) {
      events.push_back(
          {.name = event.at("type").at("name").get<std::string>(),
           .player = id_text(member(member(event, "from"), "id")),
           .frame = whole_number(event.at("start").at("frame").get<double>(), "an event's frame")});
    }
  });
  return events;
}

}  // namespace

bool named_for_events(const fs::path& file) {
  return lower_case(file.filename().string()).find("event") != std::string::npos;
}

std::vector<RawEvent> events_beside(const fs::path& tracking) {
  // Metrica's events count the frames of Metrica's own tracking.
  const Format format = format_of(tracking);
  const bool metricas = format == Format::metrica || format == Format::epts;
  const std::optional<fs::path> file = file_beside(tracking, [&](const fs::path& other) {
    if (!named_for_events(other)) return false;
    if (!has_table_name(other)) return metricas && mentions(".json", "\"subtypes\"")(other);
    return format_of(other) == Format::none && (metricas || !Table(other).find("Start Time [s]"));
  });
  if (!file) return {};
  return has_table_name(*file) ? table_events(Table(*file)) : json_events(*file);
}

}  // namespace understudy::soccer_files
