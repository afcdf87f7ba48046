// Minari's, robomimic's and d3rlpy's layouts: arrays for each episode.
#include <algorithm>
#include <charconv>
#include <set>

#include "common/text.hpp"
#include "datasets/modules/hdf5/layouts.hpp"

namespace understudy::hdf5 {
namespace {

using arrays::Array;
using arrays::Run;

constexpr std::size_t deepest_space = 16;

/// The members of a group that are named PREFIX and a number, in the order of their numbers.
std::vector<std::string> numbered(const Input& file, const std::string& group, std::string_view prefix) {
  std::set<std::pair<std::uint64_t, std::string>> found;
  for (const std::string& name : file.members(group)) {
    std::uint64_t number = 0;
    if (name.starts_with(prefix) &&
        std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number).ec == std::errc{})
      found.emplace(number, name);
  }
  std::vector<std::string> names(found.size());
  std::ranges::transform(found, names.begin(), [](const auto& each) { return each.second; });
  return names;
}

class Loader {
 public:
  explicit Loader(const Input& file) : file_(file) {}

  /// A dataset, or each one under a group. Pictures and text are noted and passed over.
  void add(const std::string& path, const std::string& name, std::vector<Array>& arrays,
           std::size_t depth = 0) {
    if (file_.has_group(path)) {
      if (depth == deepest_space) file_.refuse("the groups under '" + path + "' nest more than 16 deep");
      for (const std::string& member : file_.members(path)) {
        constexpr std::string_view index = "_index_";
        const std::string part = member.starts_with(index) ? member.substr(index.size()) : member;
        add(formatted("{}/{}", path, member), name.empty() ? part : formatted("{}.{}", name, part), arrays,
            depth + 1);
      }
      return;
    }
    const std::size_t width = file_.width(path);
    if (!file_.is_numeric(path) || is_picture(path, file_.shape(path))) {
      cameras_.insert(in_quotes(name));
    } else if (width > 0) {
      arrays.push_back(
          {name, width, file_.numbers<double>(path), arrays::holds_for(file_.is_whole(path), width)});
    }
  }

  std::vector<double> optional(const std::string& path) const {
    return file_.has_dataset(path) ? file_.numbers<double>(path) : std::vector<double>{};
  }
  bool ends_true(const std::string& path) const {
    const std::vector<double> flags = optional(path);
    return !flags.empty() && flags.back() != 0;
  }

  arrays::Read finish(const std::vector<Run>& runs, std::string notes = {}) const {
    const bool others = !runs.empty() && !runs[0].observations.empty();
    notes += arrays::leave_out_cameras({cameras_.begin(), cameras_.end()}, others, file_.path());
    return {arrays::recording_of(runs, file_.path()), notes};
  }

 private:
  /// Large grids are pictures, and so are long rows of bytes that begin as a JPEG file does.
  bool is_picture(const std::string& path, const Shape& shape) const {
    constexpr std::size_t least_side = 32;
    if (std::count_if(shape.begin() + 1, shape.end(), [](std::size_t side) { return side >= least_side; }) >=
        2)
      return true;
    if (shape.size() != 2 || shape[0] == 0 || shape[1] < least_side || !file_.is_whole(path)) return false;
    const std::vector<float> bytes = file_.numbers<float>(path);
    return bytes[0] == 0xFF && bytes[1] == 0xD8 && bytes[2] == 0xFF;
  }

  const Input& file_;
  std::set<std::string> cameras_;
};

bool lacks_an_observation(const Run& run) {
  return !run.observations.empty() && !run.actions.empty() &&
         run.observations[0].rows() == run.actions[0].rows();
}

void add_final_situation(Loader& loader, const std::string& next, Run& run) {
  std::vector<Array> following;
  loader.add(next, "", following);
  const auto matches = [](const Array& a, const Array& b) {
    return a.name == b.name && a.width == b.width && a.rows() == b.rows() && a.rows() > 0;
  };
  if (!std::ranges::equal(following, run.observations, matches)) return;
  for (std::size_t at = 0; at < following.size(); ++at)
    std::ranges::copy(std::span(following[at].values).last(following[at].width),
                      std::back_inserter(run.observations[at].values));
}

arrays::Read load_minari(const Input& file) {
  Loader loader(file);
  std::vector<Run> runs;
  for (const std::string& name : numbered(file, "/", "episode_")) {
    Run& run = runs.emplace_back(Run{.id = name, .rewards = loader.optional(name + "/rewards")});
    loader.add(name + "/observations", "observations", run.observations);
    loader.add(name + "/actions", "actions", run.actions);
    if (loader.ends_true(name + "/truncations")) run.ending = Ending::truncated;
    if (loader.ends_true(name + "/terminations")) run.ending = Ending::terminated;
  }
  // Among whole episodes, nothing says which observation a short one lacks, so its actions may be a step off.
  std::vector<std::string> short_ones;
  for (const Run& run : runs) {
    if (lacks_an_observation(run)) short_ones.push_back(run.id);
  }
  if (short_ones.empty()) return loader.finish(runs);
  const bool all = short_ones.size() == runs.size();
  if (!all) std::erase_if(runs, lacks_an_observation);
  return loader.finish(runs, formatted("{}: {} {}\n", file.path().string(),
                                       all ? "took the final observation to be the one missing from"
                                           : "left out, for being an observation short:",
                                       listed(short_ones, 10)));
}

arrays::Read load_d3rlpy(const Input& file) {
  Loader loader(file);
  std::vector<Run> runs;
  for (const std::string& name : numbered(file, "/", "actions_")) {
    const std::string number = name.substr(name.find('_'));
    Run& run = runs.emplace_back(Run{.id = number.substr(1), .rewards = loader.optional("rewards" + number)});
    const std::string seen = "observations" + number;
    if (file.has_dataset(seen)) loader.add(seen, "observations", run.observations);
    // A tuple of observations has a dataset for each part.
    for (std::size_t part = 0; file.has_dataset(formatted("{}_{}", seen, part)); ++part)
      loader.add(formatted("{}_{}", seen, part), formatted("observations.{}", part), run.observations);
    loader.add(name, "actions", run.actions);
    run.ending = loader.ends_true("terminated" + number) ? Ending::terminated : Ending::truncated;
  }
  return loader.finish(runs);
}

arrays::Read load_robomimic(const Input& file) {
  Loader loader(file);
  std::map<std::string, Labels> labels;
  for (const std::string& mask : file.has_group("mask") ? file.members("mask") : std::vector<std::string>{}) {
    for (const std::string& name : file.texts("mask/" + mask)) labels[name][mask] = "true";
  }
  std::vector<Run> runs;
  for (const std::string& name : numbered(file, "data", "demo_")) {
    const std::string group = "data/" + name;
    Run& run = runs.emplace_back(
        Run{.id = name, .rewards = loader.optional(group + "/rewards"), .labels = labels[name]});
    // Straight from robosuite, a file has only the simulator's state.
    const bool observed = file.has_group(group + "/obs");
    loader.add(group + (observed ? "/obs" : "/states"), observed ? "" : "observations", run.observations);
    loader.add(group + "/actions", "actions", run.actions);
    if (file.has_group(group + "/next_obs")) add_final_situation(loader, group + "/next_obs", run);
    if (run.observations.size() == 1 && run.observations[0].name == "flat")
      run.observations[0].name = "observations";
    if (loader.ends_true(group + "/dones")) run.ending = Ending::terminated;
  }
  return loader.finish(runs);
}

}  // namespace

arrays::Read load_foreign(const Input& file) {
  if (file.has_dataset("observations") && file.has_dataset("actions")) return {load_d4rl(file)};
  if (!numbered(file, "/", "episode_").empty()) return load_minari(file);
  if (file.has_group("data") && !numbered(file, "data", "demo_").empty()) return load_robomimic(file);
  if (file.has_dataset("num_episodes") && file.has_dataset("actions_0")) return load_d3rlpy(file);
  file.refuse(
      "this HDF5 file is neither a recording nor in D4RL's layout, which has the datasets 'observations' and "
      "'actions' at its root, nor Minari's, robomimic's or d3rlpy's; it holds " +
      (file.members().empty() ? "nothing" : listed(file.members(), 10)));
}

}  // namespace understudy::hdf5
