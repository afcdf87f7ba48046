// A .demo file: a padded header, the brain's description, then a record for each decision.
#include <map>

#include <google/protobuf/io/coded_stream.h>
#include <unity.pb.h>

#include "datasets/arrays/arrays.hpp"
#include "datasets/byte_stream.hpp"
#include "datasets/format.hpp"
#include "datasets/refusal.hpp"
#include "datasets/text.hpp"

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

/// Pairs each agent's records into runs.
class Pairing {
 public:
  Pairing(const unity::Brain& brain, bool unshifted) : unshifted_(unshifted) {
    const bool old = !brain.has_actions();
    const std::int64_t old_count =
        brain.old_continuous() && brain.old_sizes_size() > 0 ? brain.old_sizes(0) : brain.old_sizes_size();
    action_size_ =
        old ? old_count : std::int64_t{brain.actions().continuous()} + brain.actions().branch_sizes_size();
    discrete_ = old ? !brain.old_continuous() : brain.actions().continuous() == 0;
  }

  void add(const unity::Record& record) {
    const std::vector<double> seen = observations_in(record);
    const auto [open, fresh] = open_.try_emplace(record.agent().id(), Open{runs.size()});
    if (fresh) {
      runs.push_back(
          {std::to_string(runs.size()),
           {{"observations", std::max<std::size_t>(seen.size(), 1)}},
           {{"actions", static_cast<std::size_t>(std::max<std::int64_t>(action_size_, 1)), {}, discrete_}}});
    }
    Run& run = runs[open->second.run];
    if (seen.size() != run.observations[0].width && !seen.empty())
      throw Refusal("its observations change in size");
    std::ranges::copy(seen, std::back_inserter(run.observations[0].values));
    const std::vector<double> before = std::exchange(open->second.action, action_in(record));
    if (!fresh) {
      const std::vector<double>& action = unshifted_ ? before : open->second.action;
      if (std::ssize(action) != action_size_)
        throw Refusal(
            formatted("its action has {} values, where the file declares {}", action.size(), action_size_));
      std::ranges::copy(action, std::back_inserter(run.actions[0].values));
      run.rewards.push_back(record.agent().reward() + record.agent().group_reward());
    }
    if (!record.agent().done()) return;
    run.ending = record.agent().out_of_time() ? Ending::truncated : Ending::terminated;
    open_.erase(open);
  }

  std::vector<Run> runs;
  std::vector<std::string> cameras;
  bool any_numbers = false;

 private:
  struct Open {
    std::size_t run = 0;
    std::vector<double> action;  ///< In its last record.
  };

  std::vector<double> observations_in(const unity::Record& record) {
    std::vector<double> values;
    for (int number = 1; const unity::Observation& observation : record.agent().observations()) {
      if (!is_camera(observation)) {
        values.insert(values.end(), observation.floats().values().begin(),
                      observation.floats().values().end());
      } else if (runs.empty()) {
        cameras.push_back(observation.name().empty() ? formatted("number {}", number)
                                                     : in_quotes(observation.name()));
      }
      ++number;
    }
    any_numbers = any_numbers || !values.empty();
    return values;
  }

  bool unshifted_;
  std::int64_t action_size_ = 0;
  bool discrete_ = false;
  std::map<int, Open> open_;  ///< By agent.
};

}  // namespace

Read read_unity(const std::filesystem::path& path, bool unshifted) {
  const std::string file = path.string() + ": ";
  const std::string bytes = ByteStream(path).read_rest();
  std::string_view start = std::string_view(bytes).substr(0, header_size);
  std::string_view rest = std::string_view(bytes).substr(start.size());
  unity::Header header;
  unity::Brain brain;
  if (!take(start, header) || !take(rest, brain))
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
  Pairing pairing(brain, unshifted || converted);
  for (std::size_t at = 0; at < records.size(); ++at) {
    try {
      pairing.add(records[at]);
    } catch (const Refusal& refusal) {
      throw Refusal(formatted("{}record {}: {}; record it again", file, at + 1, refusal.what()));
    }
  }
  notes += leave_out_cameras(pairing.cameras, pairing.any_numbers, path);
  Read read{recording_of(pairing.runs, path), notes};
  for (Episode& episode : read.recording.episodes) {
    // In those older files, an episode's last record already shows the next one's start.
    if (converted && episode.ending != Ending::unfinished) episode.final_situation.clear();
  }
  return read;
}

}  // namespace understudy::arrays
