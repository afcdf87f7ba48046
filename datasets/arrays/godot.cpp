// A list of episodes, each a list of its observations and a list of its actions.

#include <nlohmann/json.hpp>

#include "common/refusal.hpp"
#include "datasets/arrays/arrays.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/json.hpp"

namespace understudy::arrays {
namespace {

using Json = nlohmann::json;

Array array_of(const std::string& name, const Json& rows) {
  Array array{name};
  for (std::size_t step = 0; step < rows.size(); ++step) {
    const Json& row = rows[step];
    if (row.is_string())
      throw Refusal("its " + name +
                    " are camera images, and Understudy learns from numbers that describe the game");
    const auto is_number = [](const Json& value) { return value.is_number() || value.is_boolean(); };
    if (row.empty() || !std::ranges::all_of(row, is_number))
      throw Refusal(formatted("step {} of its {} must be a list of numbers", step, name));
    if (step == 0) array.width = row.size();
    if (row.size() != array.width)
      throw Refusal(formatted("step {} of its {} has {}, and the first has {}", step, name,
                              counted(row.size(), "number"), array.width));
    for (const Json& value : row)
      array.values.push_back(value.is_boolean() ? (value == true ? 1 : 0) : value.get<double>());
  }
  return array;
}

Run run_of(const Json& episode, std::size_t number) {
  if (!episode.is_array() || episode.size() != 2 || !episode[0].is_array() || !episode[1].is_array())
    throw Refusal("it must be a list of observations and a list of actions");
  if (episode[0].size() != episode[1].size() + 1) {
    throw Refusal(formatted("it has {} for {}, and needs one more observation than actions",
                            counted(episode[0].size(), "observation"), counted(episode[1].size(), "action")));
  }
  return {std::to_string(number),
          {array_of("observations", episode[0])},
          {array_of("actions", episode[1])},
          {},
          Ending::terminated};
}

}  // namespace

Read read_godot(const std::filesystem::path& path) {
  const std::string text = ByteStream(path).read_rest();
  std::vector<Run> runs;
  for (const Json& episode : at_place(path.string(), [&] { return parse_json(text); })) {
    runs.push_back(at_place(formatted("{}: episode {}", path.string(), runs.size()),
                            [&] { return run_of(episode, runs.size()); }));
  }
  return {recording_of(runs, path)};
}

}  // namespace understudy::arrays
