#include "playbook/teaching/backup.hpp"

#include <algorithm>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/refusal.hpp"
#include "core/archive.hpp"
#include "core/file.hpp"

namespace understudy {
namespace {

namespace fs = std::filesystem;

constexpr const char* journal_name = "teaching.journal";
constexpr const char* base_name = "base.policy";
constexpr const char* forgotten_name = "forgotten";
constexpr std::uint32_t forgotten_version = 1;

/// A journal is locked for as long as it is open for writing.
bool exists_unlocked(const fs::path& journal) {
  const int file = open(journal.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const bool unlocked = flock(file, LOCK_SH | LOCK_NB) == 0;
  close(file);
  return unlocked;
}

std::vector<Selection> read_forgotten(const fs::path& file) {
  const std::string bytes = must(read_file(file));
  std::string_view rest = bytes;
  Reader reader(take_block(rest).value_or(""));
  std::uint32_t version = 0;
  std::vector<Selection> clips;
  reader(version);
  if (version > forgotten_version)
    throw Refusal(file.string() + ": it comes from a newer Understudy; upgrade to read it");
  reader(clips);
  if (!reader.finished())
    throw Refusal(file.string() +
                  ": it is damaged; delete it to recover the teaching with those clips back in");
  return clips;
}

}  // namespace

bool covers(const Selection& selection, const Episode& episode) {
  const auto whole = [](std::string_view id) { return id.substr(0, id.rfind('@')); };
  return selection.recording == episode.recording && whole(selection.episode) == whole(episode.id);
}

Recording Teaching::recording() const {
  Recording all = base.teaching();
  for (const auto& episode : taught) {
    if (!episode->samples.empty()) all.episodes.push_back(*episode);
  }
  for (const Selection& clip : forgotten) {
    for (Episode& episode : std::exchange(all.episodes, {})) {
      if (covers(clip, episode)) {
        std::ranges::move(without_span(std::move(episode), clip.from, clip.to),
                          std::back_inserter(all.episodes));
      } else {
        all.episodes.push_back(std::move(episode));
      }
    }
  }
  return all;
}

Policy Teaching::learn(const Effort& effort) const {
  return must(base.with_teaching(recording(), base.options(), effort));
}

Backup::Backup(const fs::path& home, const std::string& name, const Policy& base,
               const std::string& recording)
    : folder_(home / name) {
  for (int number = 2; !fs::create_directories(folder_); ++number)
    folder_ = home / (name + " (" + std::to_string(number) + ")");
  Labels labels = base.labels();
  labels["recording"] = recording;
  journal_ = must(Journal::open(folder_ / journal_name, base.schema(), labels));
  if (base.sample_count() == 0) return;
  base_written_ =
      std::async(std::launch::async, [base, file = folder_ / base_name] { return base.save(file); });
}

void Backup::keep_forgotten(const std::vector<Selection>& forgotten) const {
  must(replace_file(folder_ / forgotten_name, block_after("", forgotten_version, forgotten)));
}

void Backup::check(bool wait) {
  if (!base_written_.valid()) return;
  if (wait || base_written_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    must(base_written_.get());
}

void Backup::remove() {
  base_written_ = {};
  fs::remove_all(folder_);
}

std::vector<fs::path> Backup::abandoned(const fs::path& home) {
  std::vector<fs::path> folders;
  std::error_code none_yet;
  for (const fs::directory_entry& entry : fs::directory_iterator(home, none_yet)) {
    if (exists_unlocked(entry.path() / journal_name)) folders.push_back(entry.path());
  }
  std::ranges::sort(folders, std::greater{},
                    [](const fs::path& folder) { return fs::last_write_time(folder / journal_name); });
  return folders;
}

Teaching Backup::read(const fs::path& folder) {
  Recording journalled = must(read_journal(folder / journal_name)).recording;
  const std::string recording = journalled.labels["recording"];
  journalled.labels.erase("recording");
  Teaching teaching{fs::exists(folder / base_name) ? must(Policy::load(folder / base_name))
                                                   : Policy(journalled.schema, {}, journalled.labels)};
  for (Episode& episode : journalled.episodes) {
    episode.recording = recording;
    teaching.taught.push_back(std::make_shared<Episode>(std::move(episode)));
  }
  if (fs::exists(folder / forgotten_name)) teaching.forgotten = read_forgotten(folder / forgotten_name);
  return teaching;
}

}  // namespace understudy
