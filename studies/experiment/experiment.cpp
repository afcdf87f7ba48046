#include "studies/experiment/experiment.hpp"

#include "common/text.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"
#include "datasets/files.hpp"
#include "studies/experiment/reading.hpp"

namespace understudy::experiment {
namespace {

namespace fs = std::filesystem;

constexpr double most_seeds = 1000;

std::vector<std::uint64_t> read_seeds(const Section& top) {
  std::vector<std::uint64_t> seeds;
  if (!top.table()["seeds"].is_array()) {
    for (std::uint64_t seed = 1; seed <= top.count("seeds", 3, 1, most_seeds); ++seed) seeds.push_back(seed);
    return seeds;
  }
  for (const double seed : top.numbers("seeds", {}, 0, 1e15)) {
    if (seed != std::floor(seed)) top.refuse("seeds", "seeds are whole numbers");
    seeds.push_back(static_cast<std::uint64_t>(seed));
  }
  return seeds;
}

template <class Named>
void add(const Section& section, Named item, std::vector<Named>& items, NamedFiles& files) {
  if (find_named(items, item.name) != nullptr)
    section.refuse("name",
                   "the name " + in_quotes(item.name) + " is taken; give this one a 'name' of its own");
  item.identity = section.spelled_without({"name", "tasks", "seeds", "patience", "shares",
                                           std::is_same_v<Named, Task> ? "minutes" : ""}) +
                  files.take_latest();
  items.push_back(std::move(item));
}

}  // namespace

fs::path NamedFiles::note(const std::string& name) {
  fs::path path = folder_ / name;
  std::string sums;
  for (const fs::path& file : files_in({path})) sums += formatted("{:08x}", crc32(must(read_file(file))));
  latest_ += checksums[name] = fs::is_directory(path) ? formatted("{:08x}", crc32(sums)) : sums;
  return path;
}

std::string NamedFiles::script_or_file(const std::string& name) {
  return fs::path(name).has_extension() ? note(name).string() : name;
}

void NamedFiles::note_if_file(const std::string& name) {
  std::error_code not_a_name;
  if (fs::is_regular_file(folder_ / name, not_a_name)) note(name);
}

std::vector<std::string> read_command(const Section& section, const std::string& key,
                                      std::string_view example, NamedFiles& files) {
  if (!section.table()[key].is_array())
    section.refuse(key, formatted("'{}' must list the program and its arguments, as in {}", key, example));
  std::vector<std::string> command = section.texts(key);
  for (const std::string& word : command) files.note_if_file(word);
  return command;
}

Experiment Experiment::read(const fs::path& file) {
  const toml::table table = read_toml(file, "an experiment");
  const Section top(table);
  top.allow_only({"version", "title", "seeds", "tasks", "contenders"});
  Experiment experiment{fs::absolute(file), must(read_file(file)), top.text("title", file.stem().string()),
                        read_seeds(top)};
  NamedFiles files(experiment.file.parent_path());
  const std::vector<Section> tasks = top.sections("tasks");
  for (const Section& section : tasks) add(section, read_task(section, files), experiment.tasks, files);
  for (const Section& section : top.sections("contenders"))
    add(section, read_contender(section, experiment.tasks, files), experiment.contenders, files);
  for (std::size_t task = 0; task < tasks.size(); ++task) {
    const auto enters = [&](const Contender& contender) {
      return std::ranges::count(contender.tasks, task) > 0;
    };
    if (std::ranges::none_of(experiment.contenders, enters))
      tasks[task].refuse("name", "no contender enters this task");
  }
  experiment.checksums = std::move(files.checksums);
  return experiment;
}

}  // namespace understudy::experiment
