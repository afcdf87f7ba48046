// A .demo file: a padded header, the brain's description, then a record for each decision.
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include <google/protobuf/io/coded_stream.h>
#include <unity.pb.h>

#include "common/refusal.hpp"
#include "core/mask.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/modules/modules.hpp"

namespace understudy::arrays {
namespace {

constexpr std::size_t header_size = 33;

/// Takes a message, with its length in front, off the bytes. If it cannot, they are left as they were.
bool take(std::string_view& bytes, google::protobuf::MessageLite& message) {
  constexpr std::size_t longest_length = 10;
  google::protobuf::io::CodedInputStream start(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                               static_cast<int>(std::min(bytes.size(), longest_length)));
  std::uint32_t length = 0;
  if (!start.ReadVarint32(&length)) return false;
  const std::string_view rest = bytes.substr(start.CurrentPosition());
  if (length > rest.size() || !message.ParseFromString(rest.substr(0, length))) return false;
  bytes = rest.substr(length);
  return true;
}

bool is_camera(const unity::Observation& observation) {
  return observation.compression() != 0 || observation.shape_size() == 3;
}

std::vector<double> action_in(const unity::Record& record) {
  const unity::Record::Action& action = record.action();
  std::vector<double> values(action.continuous().begin(), action.continuous().end());
  values.insert(values.end(), action.discrete().begin(), action.discrete().end());
  if (values.empty()) values.assign(action.old_values().begin(), action.old_values().end());
  return values;
}

/// What the brain says of its actions.
struct Controls {
  explicit Controls(const unity::Brain& brain) {
    if (brain.has_actions()) {
      continuous = brain.actions().continuous();
      branches.assign(brain.actions().branch_sizes().begin(), brain.actions().branch_sizes().end());
    } else if (!brain.old_continuous()) {
      branches.assign(brain.old_sizes().begin(), brain.old_sizes().end());
    } else if (brain.old_sizes_size() > 0) {
      continuous = brain.old_sizes(0);
    }
    if (std::max(continuous, branches.size()) > Schema::max_values ||
        std::ranges::any_of(branches, [](std::size_t size) { return size > Schema::max_values; }))
      throw Refusal("its actions pass the limit of " + counted(Schema::max_values, "value"));
  }

  std::string name_of(std::size_t branch) const {
    return continuous == 0 && branches.size() == 1 ? "actions" : formatted("actions.{}", branch);
  }

  /// The continuous ones, and then each branch.
  std::vector<Array> arrays(const std::vector<double>& action) const {
    if (action.size() != continuous + branches.size())
      throw Refusal(formatted("its action has {} values, where the file declares {}", action.size(),
                              continuous + branches.size()));
    std::vector<Array> parts;
    const std::span amounts = std::span(action).first(continuous);
    if (continuous > 0) {
      parts.push_back({branches.empty() ? "actions" : "actions.continuous",
                       continuous,
                       {amounts.begin(), amounts.end()},
                       branches.empty() ? holds_for(false, continuous) : Holds::amounts});
    }
    for (std::size_t branch = 0; branch < branches.size(); ++branch)
      parts.push_back({name_of(branch), 1, {action[continuous + branch]}, Holds::ids});
    return parts;
  }

  /// The file has the branches' masks end to end, and only once the game has set one.
  void add_masks(const unity::Record::Agent& agent, std::vector<Array>& seen) const {
    const std::size_t choices = std::reduce(branches.begin(), branches.end());
    if (choices > Schema::max_values ||
        (agent.forbidden_size() > 0 && std::cmp_not_equal(agent.forbidden_size(), choices)))
      throw Refusal(formatted("its action mask has {} values, for {}", agent.forbidden_size(),
                              counted(choices, "choice")));
    for (int at = 0, branch = 0; const std::size_t size : branches) {
      Array mask{.name = name_of(branch++).append(mask_ending), .width = size, .optional = true};
      for (; mask.values.size() < size; ++at)
        mask.values.push_back(agent.forbidden_size() > 0 && agent.forbidden(at) ? 0 : 1);
      if (size > 0) seen.push_back(std::move(mask));
    }
  }

  std::size_t continuous = 0;
  std::vector<std::size_t> branches;
};

/// A sensor for each that has a name of its own. Older files name none, and theirs are joined.
std::vector<Array> observations_in(const unity::Record::Agent& agent) {
  std::vector<Array> seen;
  std::set<std::string> names;
  Array joined{"observations"};
  for (const unity::Observation& observation : agent.observations()) {
    const auto& values = observation.floats().values();
    if (is_camera(observation) || values.empty()) continue;
    seen.push_back(
        {observation.name(), static_cast<std::size_t>(values.size()), {values.begin(), values.end()}});
    names.insert(observation.name());
    joined.values.insert(joined.values.end(), values.begin(), values.end());
  }
  // What CollectObservations gives has only a name that ML-Agents made up.
  const bool unnamed = seen.size() == 1 && seen[0].name.find("VectorSensor_size") != std::string::npos;
  if (names.size() == seen.size() && !names.contains("") && !unnamed) return seen;
  joined.width = joined.values.size();
  return {joined};
}

std::vector<std::string> cameras_in(const unity::Record::Agent& agent) {
  std::vector<std::string> cameras;
  for (int number = 1; const unity::Observation& observation : agent.observations()) {
    if (is_camera(observation))
      cameras.push_back(observation.name().empty() ? formatted("number {}", number)
                                                   : in_quotes(observation.name()));
    ++number;
  }
  return cameras;
}

/// Adds a row to each array.
void extend(std::vector<Array>& arrays, const std::vector<Array>& row) {
  if (arrays.empty()) return void(arrays = row);
  if (row.size() != arrays.size()) throw Refusal("its observations change in size");
  for (Array& array : arrays) {
    const Array* more = find_named(row, array.name);
    if (more == nullptr || more->width != array.width)
      throw Refusal("its observations change in name or size");
    array.values.insert(array.values.end(), more->values.begin(), more->values.end());
  }
}

/// Pairs each agent's records into runs.
class Pairing {
 public:
  Pairing(Controls controls, bool masked, bool unshifted)
      : controls_(std::move(controls)), masked_(masked), unshifted_(unshifted) {}

  void add(const unity::Record& record) {
    const auto [open, fresh] = open_.try_emplace(record.agent().id(), Open{runs.size()});
    if (fresh) runs.push_back({std::to_string(runs.size())});
    Run& run = runs[open->second.run];
    if (std::vector<Array> seen = observations_in(record.agent()); !seen.empty()) {
      if (masked_) controls_.add_masks(record.agent(), seen);
      extend(run.observations, seen);
    }
    const std::vector<double> before = std::exchange(open->second.action, action_in(record));
    if (!fresh) {
      extend(run.actions, controls_.arrays(unshifted_ ? before : open->second.action));
      run.rewards.push_back(record.agent().reward() + record.agent().group_reward());
    }
    if (!record.agent().done()) return;
    run.ending = record.agent().out_of_time() ? Ending::truncated : Ending::terminated;
    open_.erase(open);
  }

  std::vector<Run> runs;

 private:
  struct Open {
    std::size_t run = 0;
    std::vector<double> action;  ///< In its last record.
  };

  Controls controls_;
  bool masked_, unshifted_;
  std::map<int, Open> open_;  ///< By agent.
};

Read read_unity(const std::filesystem::path& path, bool unshifted) {
  const std::string file = path.string() + ": ";
  const std::string bytes = ByteStream(path).read_rest();
  std::string_view start = std::string_view(bytes).substr(0, header_size);
  std::string_view rest = std::string_view(bytes).substr(start.size());
  unity::Header header;
  unity::Brain brain;
  // The recorder makes its file at once, and describes the brain only at the first decision.
  const bool headed = take(start, header);
  if (bytes.empty() || (headed && header.records() == 0 && rest.size() < header_size))
    throw NothingPlayed(file + "it holds no step with an action");
  if (!headed || !take(rest, brain))
    throw Refusal(file + "this is not an ML-Agents demonstration, or its start is damaged");
  if (header.version() > 1)
    throw Refusal(file + "it is of a newer ML-Agents format than this Understudy reads");

  // The header's count may be wrong, so the records end where the file or its copy of the header does.
  const std::string_view copy = std::string_view(bytes).substr(1, static_cast<unsigned char>(bytes[0]));
  std::vector<unity::Record> records;
  for (std::string_view after = rest; !rest.empty() && rest != copy; rest = after) {
    unity::Record record;
    if (!take(after, record) || !record.has_agent()) break;
    records.push_back(std::move(record));
  }
  const bool too_few = std::ssize(records) < header.records();
  if (header.records() != 0 && (rest.size() >= header_size || (!rest.empty() && rest != copy && too_few))) {
    throw Refusal(formatted("{}record {} of {} is cut short or damaged; copy the file again", file,
                            records.size() + 1, header.records()));
  }
  std::string notes;
  if (std::ssize(records) != header.records())
    notes += formatted("{}read {}, although its header counts {}\n", file,
                       counted(records.size(), "whole record"), header.records());

  // ML-Agents converted its older files by moving each action one record back, which left the last with none.
  const bool converted = !records.empty() && action_in(records.back()).empty();
  if (converted)
    notes += file +
             "its last record has no action, so its actions have been moved back already, and are not "
             "shifted again\n";
  const bool masked = std::ranges::any_of(records, [](const unity::Record& record) {
    return std::ranges::count(record.agent().forbidden(), true) > 0;
  });
  Pairing pairing(at_place(path.string(), [&] { return Controls(brain); }), masked, unshifted || converted);
  for (std::size_t at = 0; at < records.size(); ++at) {
    try {
      pairing.add(records[at]);
    } catch (const Refusal& refusal) {
      throw Refusal(formatted("{}record {}: {}; record it again", file, at + 1, refusal.what()));
    }
  }
  if (!records.empty())
    notes += leave_out_cameras(cameras_in(records[0].agent()), !pairing.runs[0].observations.empty(), path);
  Read read{recording_of(pairing.runs, path), notes};
  for (Episode& episode : read.recording.episodes) {
    // In those older files, an episode's last record already shows the next one's start.
    if (converted && episode.ending != Ending::unfinished) episode.final_situation.clear();
  }
  return read;
}

}  // namespace

extern "C" const UnityModule* understudy_module() {
  static constexpr UnityModule offered{read_unity};
  return &offered;
}

}  // namespace understudy::arrays
