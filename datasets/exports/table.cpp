// CSV and Parquet: a row a sample, as `import` reads them.
#include <algorithm>
#include <cmath>
#include <set>

#include "common/refusal.hpp"
#include "core/file.hpp"
#include "datasets/exports/columns.hpp"
#include "datasets/exports/exports.hpp"
#include "datasets/files.hpp"
#include "datasets/modules/modules.hpp"
#include "datasets/plain/tables.hpp"
#include "datasets/schema_file.hpp"
#include "datasets/table/writing.hpp"

namespace understudy::exports {
namespace {

namespace fs = std::filesystem;

/// `cell` is given each episode's number, the episode and a step of it.
auto down_the_rows(const Recording& recording, const auto& cell) {
  std::vector<decltype(cell(0, Episode{}, 0))> cells;
  for (std::int64_t number = 0; const Episode& episode : recording.episodes) {
    for (std::int64_t step = 0; step < std::ssize(episode.samples); ++step)
      cells.push_back(cell(number, episode, step));
    ++number;
  }
  return cells;
}

std::vector<TableColumn> bookkeeping(const Recording& recording) {
  using Index = std::int64_t;
  const auto ends = [&](Ending ending) {
    return down_the_rows(recording, [=](Index, const Episode& e, Index step) {
      return step + 1 == std::ssize(e.samples) && e.ending == ending;
    });
  };
  return {
      {"episode", down_the_rows(recording, [](Index number, const Episode&, Index) { return number; })},
      {"step", down_the_rows(recording, [](Index, const Episode&, Index step) { return step; })},
      {"time",
       down_the_rows(recording, [](Index, const Episode& e, Index step) { return e.samples[step].time; })},
      {"reward",
       down_the_rows(recording, [](Index, const Episode& e, Index step) { return e.samples[step].reward; })},
      {"terminated", ends(Ending::terminated)},
      {"truncated", ends(Ending::truncated)}};
}

TableColumn filled(const Column& column, Values Sample::* part, const Recording& recording) {
  Values numbers = down_the_rows(recording, [&](std::int64_t, const Episode& e, std::int64_t step) {
    return column.read(e.samples[step].*part);
  });
  const Channel& channel = *column.channel;
  if (channel.kind != Kind::category) return {column.name, std::move(numbers)};
  TableColumn::Texts names;
  std::vector<double> ids;
  for (const float index : numbers) {
    names.push_back(std::isnan(index) ? std::nullopt
                                      : std::optional(channel.categories[static_cast<std::size_t>(index)]));
    ids.push_back(parse_number(names.back().value_or("")).value_or(absent));
  }
  return channel.numeric_categories ? TableColumn{column.name, std::move(ids)}
                                    : TableColumn{column.name, std::move(names)};
}

bool same_samples(const Episode& a, const Episode& b) {
  return a.ending == b.ending &&
         std::ranges::equal(a.samples, b.samples, [](const Sample& x, const Sample& y) {
           return x.time == y.time && x.reward == y.reward && same_values(x.situation, y.situation) &&
                  same_values(x.action, y.action);
         });
}

}  // namespace

void write_table(const Recording& recording, Format format, const fs::path& path, Force force) {
  std::vector<TableColumn> columns = bookkeeping(recording);
  for (const Column& column : sensor_columns(recording))
    columns.push_back(filled(column, &Sample::situation, recording));
  for (const Column& column : actuator_columns(recording.schema))
    columns.push_back(filled(column, &Sample::action, recording));
  const std::string cannot = path.string() + ": cannot write: ";
  for (std::set<std::string> names; const TableColumn& column : columns) {
    if (!names.insert(column.name).second)
      throw Refusal(cannot + "two columns would be headed " + in_quotes(column.name) +
                    "; give one another name with --rename");
  }
  must(replace_file(path, [&](const fs::path& temporary) -> Status {
    const Status written =
        (format == Format::csv ? write_csv : loaded<ArrowModule>().write_parquet)(columns, temporary);
    if (!written) return Error{cannot + written.error().message};
    if (!std::ranges::equal(
            plain::read_table(Table(temporary), {.time_unit = 1, .schema = recording.schema}).episodes,
            recording.episodes, same_samples))
      return Error{cannot + "the table did not read back as it was written; choose another format"};
    const std::string schema = schema_toml(recording.schema);
    const Status allowed = check_replacing(path, Successor::with_bytes(must(read_file(temporary))), force);
    return allowed ? save_file(schema_beside(path), schema, Successor::with_bytes(schema), force) : allowed;
  }));
}

}  // namespace understudy::exports
