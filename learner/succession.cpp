#include "learner/succession.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "core/archive.hpp"
#include "core/conform.hpp"
#include "core/naming.hpp"
#include "recorder/journal.hpp"

namespace understudy::learner {
namespace {

namespace fs = std::filesystem;

[[maybe_unused]] constexpr const char* sources_attribute = "user.understudy.sources";
/// What ext4 has room for.
constexpr std::size_t longest_note = 3500;
/// Of more, only the folders are noted.
constexpr std::size_t most_files_noted = 16;

/// How often each pair of a situation and an action was taught, by its hash.
using PairCounts = std::map<std::size_t, std::size_t>;

std::size_t hash_of_pair(const Sample& sample) {
  return std::hash<std::string>{}(serialised(sample.situation, sample.action));
}

/// Leaves in `old` only the samples that `heir` does not hold.
void strike_carried(Recording& old, const Recording& heir) {
  PairCounts held;
  for (const Episode& episode : heir.episodes) {
    for (const Sample& sample : episode.samples) ++held[hash_of_pair(sample)];
  }
  for (Episode& episode : old.episodes) {
    // Sensors that were renamed still hold the same values.
    const Result<Recording> conformed = conform({old.schema, {}, {episode}}, heir.schema);
    const Episode& alike = conformed ? conformed->episodes[0] : episode;
    std::vector<Sample> lacking;
    for (std::size_t at = 0; at < episode.samples.size(); ++at) {
      std::size_t& count = held[hash_of_pair(alike.samples[at])];
      if (count > 0) {
        --count;
      } else {
        lacking.push_back(std::move(episode.samples[at]));
      }
    }
    episode.samples = std::move(lacking);
  }
}

/// The names that an agent, the viewer and a recording made in memory give.
bool never_had_a_file(const std::string& recording) {
  return recording.empty() || recording == "live" || recording.starts_with("taught ");
}

bool may_hold_samples(const fs::path& path) {
  std::error_code none;
  return without_data_extension(path) != path.generic_string() || is_directory(path / "data", none);
}

fs::path whole_path(const fs::path& path) {
  std::error_code none;
  return absolute(path, none).lexically_normal();
}

void find_namesakes(const fs::path& folder, const std::string& recording, std::set<fs::path>& found,
                    int levels_below = 1) {
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; entry != end; entry.increment(unreadable)) {
    if (could_name(recording, *entry) && may_hold_samples(*entry)) found.insert(*entry);
    if (levels_below > 0 && entry->is_directory(unreadable))
      find_namesakes(*entry, recording, found, levels_below - 1);
  }
}

/// Where a recording might be: the files of its name in and around these.
std::set<fs::path> namesakes_near(const std::vector<fs::path>& known, const std::string& recording) {
  std::set<fs::path> found;
  for (const fs::path& path : known) {
    find_namesakes(whole_path(path), recording, found);
    find_namesakes(whole_path(path).parent_path(), recording, found);
  }
  return found;
}

Recording part_named(const Recording& all, const std::string& name) {
  Recording part{all.schema, {}, {}};
  std::ranges::copy_if(all.episodes, std::back_inserter(part.episodes),
                       [&](const Episode& episode) { return episode.recording == name; });
  return part;
}

/// Whether a file holds all that is `lacking` of a recording, or is the `taught` file itself after an edit.
/// One that shares less than half with it was written over.
bool keeps(const Recording& file, bool same_place, Recording lacking, Recording taught) {
  strike_carried(lacking, file);
  if (lacking.sample_count() == 0) return true;
  const std::size_t count = taught.sample_count();
  strike_carried(taught, file);
  return same_place && 2 * (count - taught.sample_count()) > std::min(count, file.sample_count());
}

Result<Recording> reread_journal(const fs::path& file, const Schema&) {
  Result<JournalContents> journal = read_journal(file);
  if (!journal) return journal.error();
  return std::move(journal->recording);
}

}  // namespace

void note_sources([[maybe_unused]] const fs::path& file, const std::vector<fs::path>& sources) {
  std::string note;
  for (const fs::path& source : sources) {
    std::vector<fs::path> places = sources_noted_on(source);
    places.push_back(sources.size() > most_files_noted ? whole_path(source).parent_path()
                                                       : whole_path(source));
    for (const fs::path& place : places) {
      const std::string line = place.string() + '\n';
      if (note.find(line) == std::string::npos && note.size() + line.size() <= longest_note) note += line;
    }
  }
#ifdef __linux__
  if (!note.empty()) setxattr(file.c_str(), sources_attribute, note.data(), note.size(), 0);
#endif
}

std::vector<fs::path> sources_noted_on([[maybe_unused]] const fs::path& file) {
  std::string note(longest_note, '\0');
#ifdef __linux__
  getxattr(file.c_str(), sources_attribute, note.data(), note.size());
#endif
  std::vector<fs::path> sources;
  for (std::size_t from = 0, to = 0; (to = note.find('\n', from)) != std::string::npos; from = to + 1)
    sources.emplace_back(note.substr(from, to - from));
  return sources;
}

std::string lost_by_replacing(const fs::path& file, const Policy& policy,
                              const std::vector<fs::path>& sources, const Policy::Reread& reread) {
  const Result<Policy> old = Policy::load(file);
  if (!old) return "a policy that is damaged, or comes from a newer Understudy";
  const Recording taught = old->teaching();
  Recording lost = taught;
  strike_carried(lost, policy.teaching());
  for (const fs::path& source : sources) {
    if (const Result<Policy> other = Policy::load(source)) strike_carried(lost, other->teaching());
  }

  const std::vector<fs::path> noted = sources_noted_on(file);
  std::vector<fs::path> known = noted;
  known.insert(known.end(), sources.begin(), sources.end());
  known.insert(known.end(), {file, "."});
  const auto still_recorded = [&](const std::string& name) {
    // Tracking is only what samples were made from, so there are none to compare.
    if (lost.labels["teacher"] == "tracking") {
      std::error_code none;
      return std::ranges::all_of(noted, [&](const fs::path& source) { return exists(source, none); });
    }
    return std::ranges::any_of(namesakes_near(known, name), [&](const fs::path& namesake) {
      const Result<Recording> held =
          reread ? reread(namesake, lost.schema) : reread_journal(namesake, lost.schema);
      const bool same_place = std::ranges::any_of(
          noted, [&](const fs::path& source) { return namesake.string().starts_with(source.string()); });
      return held && keeps(*held, same_place, part_named(lost, name), part_named(taught, name));
    });
  };

  // Policies used to be shipped with a copy of their teaching, under this name.
  std::set<std::string> safe{"shipped"};
  for (const Episode& episode : lost.episodes) {
    const std::string& name = episode.recording;
    if (episode.samples.empty()) continue;
    if (never_had_a_file(name)) return "a policy that holds the only copy of live teaching";
    if (safe.insert(name).second && !still_recorded(name))
      return "a policy that may hold the only copy of the recording '" + name + "'";
  }
  return old->tuning() && !policy.tuning() ? "a tuned policy with one that is not" : "";
}

}  // namespace understudy::learner
