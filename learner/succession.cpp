#include "learner/succession.hpp"

#include <algorithm>
#include <map>
#include <utility>

#ifdef __linux__
#include <sys/xattr.h>
#endif

#include "core/archive.hpp"
#include "core/conform.hpp"
#include "core/naming.hpp"

namespace understudy::learner {
namespace {

namespace fs = std::filesystem;

[[maybe_unused]] constexpr const char* sources_attribute = "user.understudy.sources";
/// What ext4 has room for.
constexpr std::size_t longest_note = 3500;

/// How often each pair of a situation and an action was taught, by its hash.
using LessonCounts = std::map<std::size_t, std::size_t>;

std::size_t hash_of_lesson(const Sample& sample) {
  Writer writer;
  writer(sample.situation, sample.action);
  return std::hash<std::string>{}(writer.bytes);
}

/// Leaves in `old` only the samples that `heir` does not hold.
void strike_carried(Recording& old, const Recording& heir) {
  LessonCounts held;
  for (const Episode& episode : heir.episodes) {
    for (const Sample& sample : episode.samples) ++held[hash_of_lesson(sample)];
  }
  for (Episode& episode : old.episodes) {
    const Result<Recording> alike = conform({old.schema, {}, {episode}}, heir.schema);
    if (!alike) continue;
    std::vector<Sample> lacking;
    for (std::size_t at = 0; at < episode.samples.size(); ++at) {
      std::size_t& count = held[hash_of_lesson(alike->episodes[0].samples[at])];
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

bool lies_in(const fs::path& folder, const std::string& recording, int levels_below = 1) {
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable), end; entry != end; entry.increment(unreadable)) {
    if (could_name(recording, *entry) && may_hold_samples(*entry)) return true;
    if (levels_below > 0 && entry->is_directory(unreadable) && lies_in(*entry, recording, levels_below - 1))
      return true;
  }
  return false;
}

/// It is looked for by its name, around the files that are known.
bool still_recorded(const std::string& recording, const fs::path& file, std::vector<fs::path> known) {
  for (fs::path& source : sources_noted_on(file)) known.push_back(std::move(source));
  known.insert(known.end(), {file, "."});
  return std::ranges::any_of(known, [&](const fs::path& path) {
    std::error_code none;
    const fs::path whole = absolute(path, none).lexically_normal();
    return (is_directory(whole, none) && lies_in(whole, recording)) ||
           lies_in(whole.parent_path(), recording);
  });
}

}  // namespace

void note_sources([[maybe_unused]] const fs::path& file, const std::vector<fs::path>& sources) {
  std::string note;
  for (const fs::path& source : sources) {
    std::vector<fs::path> places = sources_noted_on(source);
    std::error_code none;
    places.push_back(absolute(is_directory(source, none) ? source : source.parent_path() / ".", none));
    for (const fs::path& place : places) {
      const std::string line = (place / "").lexically_normal().string() + '\n';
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
                              const std::vector<fs::path>& sources) {
  const Result<Policy> old = Policy::load(file);
  if (!old) return "a policy that is damaged, or comes from a newer Understudy";
  Recording lost = old->teaching();
  const Recording heir = policy.teaching();
  strike_carried(lost, heir);
  for (const fs::path& source : sources) {
    if (const Result<Policy> other = Policy::load(source)) strike_carried(lost, other->teaching());
  }

  // A shipped policy is a copy of another, and tracking is never given back by a policy.
  std::map<std::string, bool> safe{{"shipped", true}};
  const bool tracked = lost.labels["teacher"] == "tracking";
  for (const Episode& episode : heir.episodes) safe[episode.recording] = true;
  for (const Episode& episode : lost.episodes) {
    const std::string& name = episode.recording;
    if (episode.samples.empty()) continue;
    if (never_had_a_file(name)) return "a policy that holds the only copy of live teaching";
    if (tracked || std::exchange(safe[name], true) || still_recorded(name, file, sources)) continue;
    return "a policy that may hold the only copy of the recording '" + name + "'";
  }
  return old->tuning() && !policy.tuning() ? "a tuned policy with one that is not" : "";
}

}  // namespace understudy::learner
