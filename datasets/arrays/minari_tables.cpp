// Minari's Parquet and Arrow storage: a numbered folder for each episode, with a row for each observation.
// The last row's action, reward and flags are padding.
#include <algorithm>
#include <set>

#include "common/refusal.hpp"
#include "datasets/arrays/arrays.hpp"
#include "datasets/files.hpp"
#include "datasets/table/cells.hpp"
#include "datasets/table/table.hpp"

namespace understudy::arrays {
namespace {

namespace fs = std::filesystem;

/// Nothing if it is not numbers.
std::optional<std::vector<double>> numbers_in(std::string_view cell) {
  std::vector<double> numbers;
  for (const std::string_view item : items_of(cell).value_or(std::vector{cell})) {
    const std::optional<bool> truth = parse_truth(item);
    const std::optional<double> number = truth ? static_cast<double>(*truth) : parse_number(item);
    if (!number && !cell.starts_with('[')) return {};
    numbers.push_back(number.value_or(absent));
  }
  return numbers;
}

/// Each column as an array, with no values if it holds pictures or text.
void add_rows(const Table& table, std::vector<Array>& columns) {
  for (std::size_t column = columns.size(); column < table.columns().size(); ++column)
    columns.push_back({table.columns()[column]});
  if (!std::ranges::equal(columns, table.columns(), {}, &Array::name))
    throw Refusal(table.path().string() + ": its columns differ from those of the file before it");
  std::vector<bool> worded(columns.size());
  table.for_each_row([&](const Row& row) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      Array& array = columns[column];
      if (array.name.starts_with("infos") || row[column].empty()) continue;
      const std::optional<std::vector<double>> numbers = numbers_in(row[column]);
      worded[column] = worded[column] || !numbers || numbers->empty();
      if (worded[column]) continue;
      if (array.values.empty()) array.width = numbers->size();
      if (numbers->size() != array.width) row.refuse(column, "is not as long as the lists above it");
      array.values.insert(array.values.end(), numbers->begin(), numbers->end());
    }
  });
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (worded[column]) columns[column].values.clear();
    columns[column].holds = holds_for(table.layout().integers.contains(column), columns[column].width);
  }
}

Run episode_in(const fs::path& folder, std::set<std::string>& cameras) {
  std::vector<Array> columns;
  for (const fs::path& file : files_under(folder)) {
    if (file.extension() == ".parquet" || file.extension() == ".arrow") add_rows(Table(file), columns);
  }
  const Array* rewards = find_named(columns, "rewards");
  if (rewards == nullptr || rewards->values.empty())
    throw Refusal(folder.string() +
                  ": this episode of a Minari dataset has no table with rewards; copy the dataset again");
  const std::size_t steps = rewards->values.size() - 1;
  Run run{.id = "episode_" + folder.filename().string(),
          .rewards = {rewards->values.begin(), rewards->values.end() - 1}};
  const auto ends = [&](std::string_view name) {
    const Array* flags = find_named(columns, name);
    return flags != nullptr && steps > 0 && flags->values.size() >= steps && flags->values[steps - 1] != 0;
  };
  run.ending = ends("terminations")  ? Ending::terminated
               : ends("truncations") ? Ending::truncated
                                     : Ending::unfinished;
  for (Array& array : columns) {
    const bool seen = array.name.starts_with("observations");
    if (!seen && !array.name.starts_with("actions")) continue;
    if (array.values.empty()) {
      cameras.insert(in_quotes(array.name));
      continue;
    }
    if (!seen && array.rows() == steps + 1) array.values.resize(steps * array.width);
    (seen ? run.observations : run.actions).push_back(std::move(array));
  }
  return run;
}

}  // namespace

Read read_minari_tables(const fs::path& metadata) {
  std::map<double, fs::path> folders;
  for (const fs::path& folder : fs::directory_iterator(fs::absolute(metadata).parent_path())) {
    if (const auto number = parse_number(folder.filename().string()); number && is_directory(folder))
      folders[*number] = folder;
  }
  std::vector<Run> runs;
  runs.reserve(folders.size());
  std::set<std::string> cameras;
  for (const auto& [number, folder] : folders) runs.push_back(episode_in(folder, cameras));
  const bool others = !runs.empty() && !runs[0].observations.empty();
  const std::string notes = leave_out_cameras({cameras.begin(), cameras.end()}, others, metadata);
  return {recording_of(runs, metadata), notes};
}

}  // namespace understudy::arrays
